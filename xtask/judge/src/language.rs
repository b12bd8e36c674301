//! The table of languages. To add one, add a row.
//!
//! In a command, `{source}` is the file, `{exe}` the executable to make, `{folder}` the folder of
//! both, and `{memory}` the language's limit in MB. The allowances are those of testcase.ac.

use crate::limits::Allowance;
use crate::meters::Meters;
use crate::process::{GCC_STACK_FLAGS, RUSTC_STACK_FLAGS};
use std::time::Duration;

pub(crate) struct Language {
    /// testcase.ac's name for it.
    pub tag: &'static str,
    /// The first row with an extension is the default for it.
    pub extensions: &'static [&'static str],
    pub compiler: &'static str,
    /// The environment variable that names another, with any flags.
    pub compiler_variable: Option<&'static str>,
    /// Makes the compiler print its version, and then any `{runtime}` and `{paths}`, a line each.
    pub version_arguments: &'static [&'static str],
    pub arguments: &'static [&'static str],
    /// Added to the compiler's arguments.
    pub link: &'static [&'static str],
    /// Added for `--checked`.
    pub checks: &'static [&'static str],

    /// Starts a comment that may say `coding: cp949`, which is false once the source is UTF-8.
    pub comment_that_names_encoding: Option<&'static str>,
    pub run: &'static [&'static str],
    /// For a kit's program, which may be started thousands of times.
    pub quick_run: Option<&'static [&'static str]>,
    /// The name that the source file must have.
    pub file_name: Option<&'static str>,
    pub allowance: Allowance,
    pub signs: Signs,
    pub install: &'static str,
}

/// What a runtime writes on stderr as it dies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signs {
    pub stack_overflow: &'static [&'static str],
    pub out_of_memory: &'static [&'static str],
    /// An uncaught exception, where that exits with 1 as a checker does for `WA`.
    pub exception: &'static [&'static str],
}

/// Rust's and C++'s, since an executable may have come from either.
pub(crate) const NATIVE_SIGNS: Signs = Signs {
    stack_overflow: &["has overflowed its stack"],
    out_of_memory: &["memory allocation of", "std::bad_alloc"],
    exception: &[],
};

pub(crate) const RUST_ALLOWANCE: Allowance = Allowance {
    extra_mb: 16,
    meters: Meters { address_space_base_kb: Some(10_200), charges_writes: true },
    ..Allowance::NONE
};

macro_rules! rustc_arguments {
    ($edition:literal) => {
        &[
            "--edition",
            $edition,
            "-O",
            "-Cstrip=debuginfo",
            "--crate-name",
            "main",
            "-o",
            "{exe}",
            "{source}",
        ]
    };
}

const RUST: Language = Language {
    tag: "rust2021",
    extensions: &["rs"],
    compiler: "rustc",
    compiler_variable: None,
    version_arguments: &["--version"],
    arguments: rustc_arguments!("2021"),
    link: RUSTC_STACK_FLAGS,
    checks: &["-Coverflow-checks=on", "-Cdebug-assertions=on", "-Cdebuginfo=1", "-Cstrip=none"],
    run: &["{exe}"],
    quick_run: None,
    file_name: None,
    allowance: RUST_ALLOWANCE,

    comment_that_names_encoding: None,
    signs: NATIVE_SIGNS,
    install: "Rust, with rustup",
};

macro_rules! rust {
    ($edition:literal) => {
        Language {
            tag: concat!("rust", $edition),
            extensions: &[],
            arguments: rustc_arguments!($edition),
            ..RUST
        }
    };
}

macro_rules! gcc {
    ($tag:literal, $extensions:expr, $compiler:literal, $variable:literal, $standard:literal) => {
        Language {
            tag: $tag,
            extensions: $extensions,
            compiler: $compiler,
            compiler_variable: Some($variable),
            arguments: &[
                $standard,
                "-O2",
                "-DONLINE_JUDGE",
                "-DBOJ",
                // Or else testlib wants CRLF on Windows.
                "-DFOR_LINUX",
                // clang refuses what GCC only warns of.
                "-Wno-c++11-narrowing",
                "-I.",
                // Searched last, so only for a header that the compiler lacks.
                "-idirafter",
                "fallback",
                "-o",
                "{exe}",
                "{source}",
                "-lm",
            ],
            link: GCC_STACK_FLAGS,
            checks: &["-ftrapv", "-D_GLIBCXX_ASSERTIONS"],
            allowance: Allowance {
                // For where it cannot be linked statically, as it was on BOJ.
                runtime_mb: 4,
                meters: Meters { address_space_base_kb: Some(-48), charges_writes: true },
                ..Allowance::NONE
            },
            install: "GCC (Debian's g++, Apple's command line tools, or MSYS2's gcc)",
            ..RUST
        }
    };
}

/// The first that starts is used. Windows often has only `py`, and a stub under the other two names.
pub(crate) const PYTHON_NAMES: [&str; 3] = ["python3", "py", "python"];

const CPYTHON: Language = Language {
    tag: "python3",
    extensions: &["py"],
    compiler: PYTHON_NAMES[0],
    compiler_variable: None,
    version_arguments: &[
        "-I",
        "-c",
        "import os, site, sys; print(repr(sys.version), sys.executable, os.pathsep.join(sys.path + [site.getusersitepackages()]), sep='\\n')",
    ],
    arguments: &["-I", "-S", "-m", "py_compile", "{source}"],
    link: &[],
    checks: &[],
    // `input()` asks the system whether it reads a terminal, which BOJ charged like a write call. An empty
    // write has it counted. The recursion limit makes up for the two calls that lie below the program.
    run: &[
        "{runtime}",
        "-X",
        "utf8",
        "-c",
        "import builtins, os, sys; del sys.argv[0]; __file__ = sys.argv[0]; sys.path[0] = os.path.dirname(__file__); \
         builtins.input = lambda *prompt, write=os.write, read=input: (write(2, b''), read(*prompt))[1]; \
         sys.setrecursionlimit(sys.getrecursionlimit() + 2); del builtins, os, sys; \
         exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))",
        "{source}",
    ],
    // The start-up hooks of installed packages can take three times as long as Python itself.
    quick_run: Some(&[
        "{runtime}",
        "-S",
        "-X",
        "utf8",
        "-c",
        "import os, site, sys; site.setquit(); del sys.argv[0]; paths = sys.argv.pop(0); __file__ = sys.argv[0]; \
         sys.path = [os.path.dirname(__file__)] + paths.split(os.pathsep); \
         exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))",
        "{paths}",
        "{source}",
    ]),
    // Under its own name, a `random.py` would import itself.
    file_name: Some("Main.py"),
    allowance: Allowance {
        time_factor: 3,
        extra_time: Duration::from_secs(2),
        memory_factor: 2,
        extra_mb: 32,
        meters: Meters { address_space_base_kb: Some(17_200), charges_writes: true },
        ..Allowance::NONE
    },
    comment_that_names_encoding: Some("#"),
    signs: Signs {
        stack_overflow: &["RecursionError"],
        out_of_memory: &["MemoryError"],
        exception: &["Traceback (most recent call last)"],
    },
    install: "Python 3",
};

pub(crate) const LANGUAGES: &[Language] = &[
    RUST,
    rust!("2015"),
    rust!("2018"),
    rust!("2024"),
    // `2b` is C++23 under the name that older compilers know too.
    gcc!("cpp23", &["cpp", "cc", "cxx"], "g++", "CXX", "-std=gnu++2b"),
    gcc!("cpp20", &[], "g++", "CXX", "-std=gnu++20"),
    gcc!("cpp17", &[], "g++", "CXX", "-std=gnu++17"),
    gcc!("cpp14", &[], "g++", "CXX", "-std=gnu++14"),
    gcc!("cpp11", &[], "g++", "CXX", "-std=gnu++11"),
    gcc!("cpp98", &[], "g++", "CXX", "-std=gnu++98"),
    gcc!("c11", &["c"], "gcc", "CC", "-std=gnu11"),
    gcc!("c99", &[], "gcc", "CC", "-std=gnu99"),
    CPYTHON,
    Language {
        tag: "pypy3",
        extensions: &[],
        compiler: "pypy3",
        run: &["{runtime}", "-X", "utf8", "{source}"],
        allowance: Allowance { extra_mb: 128, meters: Meters::PLAIN, ..CPYTHON.allowance },
        install: "PyPy 3",
        ..CPYTHON
    },
    Language {
        tag: "java",
        extensions: &["java"],
        compiler: "javac",
        version_arguments: &["--version"],
        quick_run: None,
        arguments: &["-encoding", "UTF-8", "{source}"],
        run: &[
            "java",
            "-Xmx{memory}m",
            "-Xss256m",
            "-XX:+UseSerialGC",
            // So that one array can take nearly all of the heap.
            "-XX:NewRatio=8",
            "-XX:-UsePerfData",
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-cp",
            "{folder}",
            "Main",
        ],
        file_name: Some("Main.java"),
        allowance: Allowance {
            time_factor: 2,
            extra_time: Duration::from_secs(1),
            memory_factor: 2,
            extra_mb: 16,
            runtime_mb: 64,
            ..Allowance::NONE
        },
        signs: Signs {
            stack_overflow: &["StackOverflowError"],
            out_of_memory: &["OutOfMemoryError"],
            exception: &["Exception in thread"],
        },
        install: "a JDK, version 11 or later",
        ..CPYTHON
    },
    Language {
        tag: "nodejs",
        extensions: &["js"],
        compiler: "node",
        version_arguments: &["--version"],
        quick_run: None,
        arguments: &["--check", "{source}"],
        run: &["node", "--stack-size=65536", "{source}"],
        file_name: Some("Main.cjs"),
        allowance: Allowance {
            time_factor: 3,
            extra_time: Duration::from_secs(2),
            memory_factor: 2,
            extra_mb: 0,
            runtime_mb: 72,
            ..Allowance::NONE
        },
        signs: Signs {
            stack_overflow: &["Maximum call stack size"],
            out_of_memory: &["heap out of memory"],
            exception: &["\nNode.js v"],
        },
        install: "Node.js",
        ..CPYTHON
    },
];
