//! The ways in which a program of the kit is built, and the flags of each.

use super::libraries::{Library, IS_ENGINE_LINKED};
use super::tools::Tool;
use crate::workspace::kit::Role;
use crate::workspace::Workspace;
use anyhow::Result;
use judge::{Extras, Linking};
use kit::backwards::TESTLIB_STAND_IN;
use kit::holds::TOLD_DRAWS;
use std::ffi::OsString;

const HELD_DRAWS: &str = include_str!("held_draws.h");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Plain,
    /// A validator that makes inputs.
    Backwards,
    /// A generator whose draws can be held at other values.
    HeldDraws,
    /// A program that stops at an overflow or a bad index. C and C++ get these flags.
    Checked(Faults, &'static [&'static str]),
}

/// What stops a program in C or C++ that is built with checks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Faults {
    All,
    /// A harmless overflow would stop it first, and so hide one of these.
    BadIndices,
}

/// The first that works is used: a compiler may lack a sanitizer, and a source need a new standard.
/// Before C++20, `cin >> array` reads differently.
pub const CHECKED_BUILDS: [&[&str]; 4] =
    [&[OLDER_STANDARD, SANITIZERS], &[SANITIZERS], &[OLDER_STANDARD, TRAPS], &[TRAPS]];
const OLDER_STANDARD: &str = "-std=gnu++17";
pub const SANITIZERS: &str = "-fsanitize=address -fno-sanitize-recover=all";
const TRAPS: &str = "-fsanitize-undefined-trap-on-error";
const CHECKS: &str = "-O1 -include checks.h -fsanitize=bounds";
const ARITHMETIC: &str = "-fsanitize=signed-integer-overflow,integer-divide-by-zero";

impl Flavour {
    /// Whether this program's language and source allow it.
    pub(super) fn suits(self, tool: &Tool) -> bool {
        let code = tool.code();
        let uses_kit = tool.is_rust() && code.contains("kit::");
        let uses_testlib = tool.is_c() && code.contains("testlib.h");
        match self {
            Flavour::Backwards => uses_kit && code.contains("validate(") || uses_testlib,
            Flavour::HeldDraws => uses_kit || uses_testlib,
            Flavour::Plain | Flavour::Checked(..) => tool.is_rust() || tool.is_c(),
        }
    }

    pub(super) fn extras(self, workspace: &Workspace, tool: &Tool) -> Result<Extras> {
        let mut extras = Extras::default();
        extras.starts_quickly = tool.role != Role::Rejected;
        extras.linking = self.linking(tool);
        for library in tool.libraries() {
            extras.flags.extend(library.flags(workspace)?);
        }
        if tool.is_c() {
            self.add_for_c(workspace, tool, &mut extras)?;
        }
        Ok(extras)
    }

    fn linking(self, tool: &Tool) -> Linking {
        match (self, tool.role) {
            (Flavour::Checked(..), _) => Linking::Dynamic,
            (Flavour::HeldDraws, _) if tool.is_c() => Linking::Dynamic,
            (_, Role::Correct | Role::Rejected) => Linking::AsOnBoj,
            _ => Linking::Static,
        }
    }

    fn add_for_c(self, workspace: &Workspace, tool: &Tool, extras: &mut Extras) -> Result<()> {
        let mut flags = self.optimisation(tool);
        match self {
            Flavour::Plain => {}
            Flavour::Checked(faults, more) => {
                extras.files.insert("checks.h".into(), include_bytes!("checks.h").into());
                if faults == Faults::All {
                    flags.push(ARITHMETIC);
                }
                flags.extend(more);
            }
            Flavour::HeldDraws => {
                let header = format!("#define KIT_TOLD_DRAWS {TOLD_DRAWS}\n{HELD_DRAWS}");
                extras.files.insert("held_draws.h".into(), header.into());
                flags.push("-include testlib.h -include held_draws.h");
            }
            Flavour::Backwards => {
                let engine = Library::engine(workspace)?;
                let mut header = TESTLIB_STAND_IN.to_owned();
                if IS_ENGINE_LINKED {
                    extras.flags.push(engine.into());
                    flags.push("-lpthread -ldl");
                } else {
                    let path = engine.display();
                    header.insert_str(0, &format!("#define KIT_ENGINE R\"path({path})path\"\n"));
                }
                extras.files.insert("testlib.h".into(), header.into());
            }
        }
        extras.flags.extend(flags.iter().flat_map(|flags| flags.split(' ')).map(OsString::from));
        Ok(())
    }

    /// Only solutions are timed. testlib compiles fastest at `-Og`, where `-fwhole-program` drops all of it
    /// that is not called, and reads ten times as fast there as at `-O0`.
    fn optimisation(self, tool: &Tool) -> Vec<&'static str> {
        match (self, tool.role) {
            (Flavour::Checked(..), _) => vec![CHECKS],
            (_, Role::Correct | Role::Rejected) => Vec::new(),
            _ if tool.source.path.is_dir() => vec!["-Og"],
            _ => vec!["-Og", "-fwhole-program"],
        }
    }
}
