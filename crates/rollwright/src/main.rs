//! The Rollwright program.

/// Reading the library and drawing pages are mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rollwright::cli::main()
}
