//! The Rollwright program.

fn main() -> std::process::ExitCode {
    rollwright::cli::main()
}
