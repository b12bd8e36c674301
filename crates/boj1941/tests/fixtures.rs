fixture_tests::main!(boj1941::solve);
