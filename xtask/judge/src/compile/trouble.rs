//! Tells a build that the machine has spoilt from a mistake in the source.

use anyhow::{bail, Context, Result};
use std::io::Write;
use std::path::Path;

/// More than any one file of a build. A tool that runs out of room removes what it had written.
const ROOM_MB: usize = 32;

/// What compilers say when the system has failed them, and what to do about each.
const SIGNS: [(&[&str], &str); 2] = [
    (
        &["error: linker `"],
        "Rust finds no linker: install a C toolchain (gcc, Xcode's tools or Visual Studio's)",
    ),
    (
        &["signal terminated program", "terminated with signal", "(signal: 9", "killed by SIGKILL"],
        "the system ended the compiler, most often for lack of memory: close other programs and try again",
    ),
];

/// For a build in `folder` that has failed with `message`. It fails unless the source is to blame.
pub fn check_machine(folder: &Path, message: &str) -> Result<()> {
    for place in [folder, &std::env::temp_dir()] {
        let fill = || {
            let mut file = tempfile::tempfile_in(place)?;
            (0..ROOM_MB).try_for_each(|_| file.write_all(&vec![1; 1 << 20]))
        };
        fill().with_context(|| {
            format!("the compiler has no room on the disk of {}: free some", place.display())
        })?;
    }
    // The lines of the source that a compiler quotes stand behind a bar.
    let own_lines = || message.lines().filter(|line| !line.contains(" | "));
    for (signs, advice) in SIGNS {
        if own_lines().any(|line| signs.iter().any(|sign| line.contains(sign))) {
            bail!(advice);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("g++: fatal error: Killed signal terminated program cc1plus", false)]
    #[case("error: linker `cc` not found", false)]
    #[case("error: expected `;`\n3 | puts(\"terminated with signal\")", true)]
    #[case("collect2: error: ld returned 1 exit status", true)]
    fn the_source_is_blamed_only_for_its_own(#[case] message: &str, #[case] is_blamed: bool) {
        assert_eq!(super::check_machine(&std::env::temp_dir(), message).is_ok(), is_blamed);
    }
}
