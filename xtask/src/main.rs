fn main() -> std::process::ExitCode {
    xtask::main(xtask::commands::dispatch)
}
