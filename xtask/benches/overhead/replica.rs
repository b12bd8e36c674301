//! A copy of the workspace, in which commands are timed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use walkdir::WalkDir;

pub struct Replica(pub PathBuf);

impl Replica {
    pub fn of_workspace() -> Replica {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let copy = Replica(Path::new(env!("CARGO_TARGET_TMPDIR")).join("overhead"));
        for top in [".cargo", "Cargo.toml", "Cargo.lock", "crates", "fixtures", "xtask"] {
            let _ = fs::remove_dir_all(copy.0.join(top));
            for file in
                WalkDir::new(from.join(top)).into_iter().flatten().filter(|e| e.path().is_file())
            {
                copy.write(file.path().strip_prefix(from).unwrap(), fs::read(file.path()).unwrap());
            }
        }
        copy
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn seconds(&self, script: &str) -> f64 {
        let mut shell = Command::new("sh");
        // cargo's library path would slow every process of the shell loops.
        shell
            .args(["-ec", script])
            .current_dir(&self.0)
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("LD_LIBRARY_PATH");
        let start = Instant::now();
        let output = shell.stdout(Stdio::null()).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        start.elapsed().as_secs_f64()
    }

    pub fn medians<const N: usize>(&self, rounds: usize, scripts: [&str; N]) -> [f64; N] {
        let times: Vec<[f64; N]> = (0..=rounds).map(|_| scripts.map(|s| self.seconds(s))).collect();
        std::array::from_fn(|nth| {
            // The first round only warms up.
            let mut column: Vec<f64> = times[1..].iter().map(|round| round[nth]).collect();
            column.sort_by(f64::total_cmp);
            column[rounds / 2]
        })
    }

    /// A copy of boj1941 under another number, with this many more cases.
    pub fn clone_problem(&self, number: u32, more: usize) {
        self.seconds(&format!(
            "cp -R crates/boj1941 crates/boj{number}; cp -R fixtures/boj1941 fixtures/boj{number}"
        ));
        for file in ["Cargo.toml", "src/main.rs"].map(|file| format!("crates/boj{number}/{file}")) {
            let text = fs::read_to_string(self.0.join(&file)).unwrap();
            self.write(file, text.replace("boj1941", &format!("boj{number}")));
        }
        for case in 0..more {
            self.write(format!("fixtures/boj{number}/more-{case}.in"), "SSSSS\n".repeat(5));
            self.write(format!("fixtures/boj{number}/more-{case}.out"), "3546\n");
        }
        self.seconds(&format!("cargo xtask verify {number} --accept"));
    }
}

pub fn report(what: &str, ours: f64, baseline: f64) {
    println!(
        "{what}: {:.2}x ({:.0} ms against {:.0} ms)",
        ours / baseline,
        ours * 1e3,
        baseline * 1e3
    );
}
