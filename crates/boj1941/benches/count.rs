use boj1941::{Class, Groups};
use criterion::{criterion_group, criterion_main, Criterion};
use grid::CellSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

fn one_board(criterion: &mut Criterion) {
    let groups = Groups::list();
    let class = |s: u32| Class::new(CellSet::from_bits(s.into()));
    let popcount = |s: u32| groups.won_in(class(s));
    let sliced = |s: u32| class(s).count_groups();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut board = || rng.u32(..1 << 25);
    assert!((0..100).map(|_| board()).all(|seats| popcount(seats) == sliced(seats)));
    criterion
        .benchmark_group("one board")
        .bench_function("bit-sliced", |b| b.iter(|| sliced(board())))
        .bench_function("popcount pass", |b| b.iter(|| popcount(board())));
}

/// The two programs take turns: their difference is smaller than a machine's drift.
fn whole_process(_: &mut Criterion) {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let source = scratch.join("empty.rs");
    let empty = scratch.join("empty.exe");
    fs::write(&source, "fn main() {}").unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "-Cstrip=debuginfo", "-o"]).args([&empty, &source]);
    assert!(rustc.status().unwrap().success());
    let time = |program: &Path| {
        let input = File::open("../../fixtures/boj1941/sample-1.in").unwrap();
        let start = Instant::now();
        assert!(Command::new(program)
            .stdin(input)
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success());
        start.elapsed().as_secs_f64()
    };
    let ours = Path::new(env!("CARGO_BIN_EXE_boj1941"));
    let mut ratios: Vec<f64> = (0..3001).map(|_| time(ours) / time(&empty)).collect();
    ratios.sort_by(f64::total_cmp);
    println!("whole process: {:.3} times an empty program (median of 3,001 pairs)", ratios[1500]);
}

criterion_group!(all, one_board, whole_process);
criterion_main!(all);
