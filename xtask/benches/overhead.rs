//! What the commands cost, as ratios, in a copy of this workspace. It needs `sh`.
//!
//! The commands under comparison take turns, and each figure is a median.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use walkdir::WalkDir;

struct Replica(PathBuf);

impl Replica {
    fn of_workspace() -> Replica {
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

    fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn seconds(&self, script: &str) -> f64 {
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

    fn medians<const N: usize>(&self, rounds: usize, scripts: [&str; N]) -> [f64; N] {
        let times: Vec<[f64; N]> = (0..=rounds).map(|_| scripts.map(|s| self.seconds(s))).collect();
        std::array::from_fn(|nth| {
            // The first round only warms up.
            let mut column: Vec<f64> = times[1..].iter().map(|round| round[nth]).collect();
            column.sort_by(f64::total_cmp);
            column[rounds / 2]
        })
    }

    /// A copy of boj1941 under another number, with this many more cases.
    fn clone_problem(&self, number: u32, more: usize) {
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

fn report(what: &str, ours: f64, baseline: f64) {
    println!(
        "{what}: {:.2}x ({:.0} ms against {:.0} ms)",
        ours / baseline,
        ours * 1e3,
        baseline * 1e3
    );
}

fn idle(copy: &Replica) {
    let [verify, build] =
        copy.medians(15, ["cargo xtask verify", "cargo build --release -p boj1941"]);
    report("verify against an idle build", verify, build);
}

/// The farthest cell of a maze, through `grid` and `scan`.
const MAZE: &str = r#"use grid::{Dir, Grid, Pos};
pub fn solve(input: &mut scan::Input, output: &mut impl std::io::Write) -> scan::Result {
    let shape = input.get()?;
    let maze = Grid::read_chars(input, shape, "01")?;
    let steps = maze.distances([Pos::new(0, 0)], &Dir::SIDES, |&cell| cell == '1');
    Ok(writeln!(output, "{}", steps.values().flatten().max().unwrap())?)
}
"#;

/// The same with std alone.
const MAZE_TWIN: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let maze: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
    let mut steps = vec![vec![-1; maze[0].len()]; maze.len()];
    steps[0][0] = 0;
    let mut queue = std::collections::VecDeque::from([(0usize, 0usize)]);
    while let Some((r, c)) = queue.pop_front() {
        for (y, x) in [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)] {
            if y < maze.len() && x < maze[0].len() && maze[y][x] == b'1' && steps[y][x] < 0 {
                steps[y][x] = steps[r][c] + 1;
                queue.push_back((y, x));
            }
        }
    }
    println!("{}", steps.iter().flatten().max().unwrap());
}
"#;

const MAZE_VALIDATOR: &str = r#"fn main() {
    kit::validate(|input| {
        let rows: usize = input.int(1..=1000);
        let cols: usize = input.int(1..=1000);
        input.end_line();
        for _ in 0..rows {
            input.row(cols, "01");
        }
    });
}
"#;

fn maze(copy: &Replica) {
    copy.seconds("cargo xtask new 6");
    copy.write("crates/boj6/src/lib.rs", MAZE);
    copy.write("fixtures/boj6/one.in", "1 2\n11\n");
    copy.write("fixtures/boj6/one.out", "1\n");
    copy.write("target/twin.rs", MAZE_TWIN);
    copy.seconds("cargo xtask verify 6 --accept");
    edit_loop(copy);
    judged_build(copy);
    grown_cases(copy);
    copy.seconds("rm -r crates/boj6 fixtures/boj6");
}

fn edit_loop(copy: &Replica) {
    let edit = r#"sed -i.old "s/cell == '1'.*/cell == '1' \&\& $$ > 0);/" crates/boj6/src/lib.rs"#;
    let [verify, rustc] = copy.medians(
        9,
        [&format!("{edit}; cargo xtask verify 6"), "cd target; rustc --edition 2021 -O twin.rs"],
    );
    report("from an edit to a verdict against rustc -O on a twin", verify, rustc);
}

fn judged_build(copy: &Replica) {
    copy.write("target/open.in", format!("2000 2000\n{}", ("1".repeat(2000) + "\n").repeat(2000)));
    copy.seconds(
        "cargo xtask bundle 6 --output target/bundle.rs; cd target; rustc --edition 2021 -O bundle.rs",
    );
    let [judged, bundle] = copy
        .medians(51, ["target/release/boj6 < target/open.in", "target/bundle < target/open.in"]);
    report("the judged build against the bundle", judged, bundle);
}

fn grown_cases(copy: &Replica) {
    copy.write("crates/boj6/kit/validator.rs", MAZE_VALIDATOR);
    copy.write("crates/boj6/kit/correct.rs", MAZE_TWIN);
    copy.seconds("cargo xtask grow 6; rm -r target/judge-grown; cargo xtask verify 6 --accept");
    let [all, all_alone, one, shell] = copy.medians(
        21,
        [
            "cargo xtask verify 6",
            "cargo xtask verify 6 -j 1",
            "cargo xtask verify 6 --case one",
            "for case in target/judge-grown/*.in; do target/release/boj6 < $case; done",
        ],
    );
    report("grown cases against a shell loop", all - one, shell);
    report("  with one job", all_alone - one, shell);
}

fn stress(copy: &Replica) {
    copy.seconds(
        "mkdir -p target/kit; rustc='rustc --edition 2021 -O --out-dir target/kit'
         $rustc --crate-name kit --crate-type lib xtask/kit/src/lib.rs
         for p in generator_dense generator_largest generator_sparse validator correct
         do $rustc --extern kit=target/kit/libkit.rlib crates/boj9207/kit/$p.rs; done",
    );
    let shell = "cd target/kit; for seed in $(seq 300); do for generator in ./generator_*; do
        $generator $seed > in; ./validator < in; ./correct < in; ../release/boj9207 < in; done; done";
    let command = "cargo xtask stress 9207 --cases 900";
    let [all, one, shell] = copy.medians(3, [command, &format!("{command} --jobs 1"), shell]);
    report("stress against a shell loop", all, shell);
    report("  with one job", one, shell);
}

fn many_problems(copy: &Replica) {
    let verify = ["cargo xtask verify 1941"];
    let [among_two] = copy.medians(15, verify);
    copy.seconds(
        "for n in $(seq 30001 30498); do target/debug/xtask new $n; cp fixtures/boj1941/* fixtures/boj$n; done",
    );
    report("one problem among 500 against among 2", copy.medians(15, verify)[0], among_two);
    copy.seconds("rm -r crates/boj30??? fixtures/boj30???");
}

fn many_cases(copy: &Replica) {
    copy.clone_problem(2, 2_000);
    copy.clone_problem(3, 20_000);
    let shell = "for case in fixtures/boj2/more-*.in; do target/release/boj2 < $case; done";
    let [few, many, many_alone, most, shell] = copy.medians(
        3,
        [
            "cargo xtask verify 1941",
            "cargo xtask verify 2",
            "cargo xtask verify 2 -j 1",
            "cargo xtask verify 3",
            shell,
        ],
    );
    report("2,000 more cases against a shell loop", many - few, shell);
    report("  with one job", many_alone - few, shell);
    report("20,000 more cases against 2,000", most - few, many - few);
}

fn large_input(copy: &Replica) {
    for (number, megabytes) in [(4, 10), (5, 100)] {
        copy.clone_problem(number, 0);
        copy.write(
            format!("fixtures/boj{number}/all-y.in"),
            "YYYYY\n".repeat(5) + &" ".repeat(megabytes << 20),
        );
    }
    let [none, small, large] = copy
        .medians(7, ["cargo xtask verify 1941", "cargo xtask verify 4", "cargo xtask verify 5"]);
    report("100 MB of input against 10 MB", large - none, small - none);
}

fn main() {
    if std::env::args().any(|argument| argument == "--bench") {
        let copy = Replica::of_workspace();
        for measure in [idle, maze, stress, many_problems, many_cases, large_input] {
            measure(&copy);
        }
    }
}
