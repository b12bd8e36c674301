//! What a source says of the problem itself, and how that reaches the manifest.

use crate::files;
use crate::problem::{Problem, SIZE_LIMITS_MB, TIME_LIMITS_MS};
use anyhow::Result;
use unicode_normalization::UnicodeNormalization;
use yaml_rust2::Yaml;

#[derive(Clone, Default)]
pub struct Facts {
    pub title: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    pub float_tolerance: Option<f64>,
    pub is_interactive: bool,
    pub has_many_answers: bool,
    pub has_no_input: bool,
}

/// A line of `[package.metadata.boj]`.
pub struct Setting {
    pub key: &'static str,
    pub value: String,
    pub is_default: bool,
}

impl Setting {
    pub fn line(&self) -> String {
        format!("{} = {}{}", self.key, self.value, if self.is_default { " # default" } else { "" })
    }
}

impl Facts {
    /// A limit that is zero or absurd, as some archives have, counts as unknown.
    pub(super) fn new(
        title: Option<&str>,
        milliseconds: Option<f64>,
        megabytes: Option<f64>,
    ) -> Facts {
        let whole = |number: f64| number.round() as u64;
        Facts {
            title: title.map(|title| title.trim().to_owned()).filter(|title| !title.is_empty()),
            time_limit_ms: milliseconds.map(whole).filter(|n| TIME_LIMITS_MS.contains(n)),
            memory_limit_mb: megabytes.map(whole).filter(|n| SIZE_LIMITS_MB.contains(n)),
            ..Facts::default()
        }
    }

    /// From BOJ's own wording: `0.5 초 (추가 시간 없음)` and `128 MB`.
    pub(super) fn from_boj(title: Option<&str>, time: &str, memory: &str) -> Facts {
        let amount = |text: &str, units: &[(&str, f64)]| {
            let (digits, rest) =
                text.trim().split_at(text.trim().find(|c: char| !c.is_ascii_digit() && c != '.')?);
            let (_, scale) = units.iter().find(|(unit, _)| rest.trim_start().starts_with(unit))?;
            Some(digits.parse::<f64>().ok()? * scale)
        };
        let time = amount(&time.nfc().collect::<String>(), &[("초", 1e3), ("s", 1e3), ("ms", 1.0)]);
        Facts::new(title, time, amount(memory, &[("MB", 1.0), ("GB", 1024.0)]))
    }

    /// testcase.ac's `metadata.yaml`.
    pub(super) fn from_testcase_ac(yaml: &Yaml) -> Facts {
        let title = yaml["title"]
            .as_str()
            .map(String::from)
            .or(yaml["title"].as_i64().map(|n| n.to_string()));
        Facts {
            has_many_answers: yaml["isSpecialJudge"].as_bool() == Some(true),
            has_no_input: yaml["outputOnly"].as_bool() == Some(true),
            ..Facts::new(
                title.as_deref(),
                number(&yaml["timeLimitMs"]),
                number(&yaml["memoryLimitMb"]),
            )
        }
    }

    /// Kattis's `problem.yaml`, in its legacy and its current form.
    pub(super) fn from_kattis(yaml: &Yaml) -> Facts {
        let mentions = |key: &str, word: &str| match &yaml[key] {
            Yaml::Array(words) => words.iter().any(|other| other.as_str() == Some(word)),
            words => words.as_str().is_some_and(|words| words.contains(word)),
        };
        let flags = yaml["validator_flags"].as_str().unwrap_or_default().split_whitespace();
        let tolerance = flags.skip_while(|flag| !flag.starts_with("float_")).nth(1);
        let (title, limits) =
            (yaml["name"].as_str().or(yaml["name"]["en"].as_str()), &yaml["limits"]);
        Facts {
            float_tolerance: tolerance.and_then(|t| t.parse().ok()).filter(|&t| t > 0.0 && t < 1.0),
            is_interactive: mentions("type", "interactive")
                || mentions("validation", "interactive"),
            has_many_answers: mentions("validation", "custom"),
            ..Facts::new(
                title,
                number(&limits["time_limit"]).map(|s| s * 1e3),
                number(&limits["memory"]),
            )
        }
    }

    pub fn settings(&self) -> Vec<Setting> {
        let setting = |key, known: Option<String>, default: String| Setting {
            key,
            is_default: known.is_none(),
            value: known.unwrap_or(default),
        };
        let mut settings = vec![
            setting("title", self.title.as_deref().map(toml_string), toml_string("")),
            setting("time-limit-ms", self.time_limit_ms.map(|n| n.to_string()), "2000".into()),
            setting("memory-limit-mb", self.memory_limit_mb.map(|n| n.to_string()), "256".into()),
        ];
        let tolerance = self.float_tolerance.map(|tolerance| format!("{tolerance:e}"));
        settings.extend(tolerance.map(|value| Setting {
            key: "float-tolerance",
            value,
            is_default: false,
        }));
        settings
    }

    /// Replaces the lines that `new` marked as defaults. What the user chose is only remarked on.
    pub(super) fn fill_defaults(&self, problem: &Problem) -> Result<Vec<String>> {
        let path = problem.folder.join("Cargo.toml");
        let old = files::read_text(&path)?;
        let (mut text, mut log) = (old.clone(), Vec::new());
        let defaults = Facts::default().settings();
        let current = Facts {
            title: self.title.clone(),
            time_limit_ms: Some(problem.limits.time.as_millis() as u64),
            memory_limit_mb: Some(problem.limits.memory_mb),
            float_tolerance: problem.float_tolerance,
            ..Facts::default()
        };
        let current: Vec<String> = current.settings().iter().map(Setting::line).collect();
        for setting in self.settings().iter().filter(|setting| !setting.is_default) {
            let default = defaults.iter().find(|d| d.key == setting.key).map(|d| d.line() + "\n");
            let line = setting.line();
            if let Some(default) = default.filter(|default| text.contains(default)) {
                text = text.replacen(&default, &format!("{line}\n"), 1);
                log.push(format!("set {}", judge::visible(&line)));
            } else if !current.contains(&line) {
                log.push(format!(
                    "note: the source has {line}; crates/{}/Cargo.toml is left as it is",
                    problem.name
                ));
            }
        }
        if text != old {
            files::write(&path, text.as_bytes())?;
        }
        Ok(log)
    }
}

fn number(yaml: &Yaml) -> Option<f64> {
    yaml.as_f64().or(yaml.as_i64().map(|number| number as f64))
}

/// JSON's strings are TOML's too, but that DEL needs an escape.
fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007F")
}
