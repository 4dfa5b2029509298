//! The `tictactoe` program.

fn main() -> color_eyre::Result<std::process::ExitCode> {
    color_eyre::install()?;
    Ok(tictactoe::cli::run())
}
