fixture_tests::main!(boj9207::solve);
