# The archives of a release. Each system builds its own, since SQLite needs that system's C compiler:
#
#   TARGET=x86_64-unknown-linux-gnu goreleaser release --snapshot --clean
version: 2
project_name: rollwright
dist: target/dist

builds:
  - &build
    id: linux
    targets: [x86_64-unknown-linux-gnu]
    skip: '{{ ne .Env.TARGET "x86_64-unknown-linux-gnu" }}'
    builder: rust
    binary: rollwright
    command: build
    flags: [--release, --locked, --package=rollwright]
  - <<: *build
    id: macos-arm
    targets: [aarch64-apple-darwin]
    skip: '{{ ne .Env.TARGET "aarch64-apple-darwin" }}'
  - <<: *build
    id: macos-intel
    targets: [x86_64-apple-darwin]
    skip: '{{ ne .Env.TARGET "x86_64-apple-darwin" }}'
  - <<: *build
    id: windows
    targets: [x86_64-pc-windows-msvc]
    skip: '{{ ne .Env.TARGET "x86_64-pc-windows-msvc" }}'
    # Without this, it starts only where Visual C++'s runtime is installed.
    env: [RUSTFLAGS=-Ctarget-feature=+crt-static]

archives:
  - name_template: 'rollwright-{{ .Version }}-{{ replace .Os "darwin" "macos" }}-{{ .Arch }}'
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, LICENSE, NOTICE.md, ARCHITECTURE.md, docs]

checksum:
  split: true

changelog:
  disable: true
