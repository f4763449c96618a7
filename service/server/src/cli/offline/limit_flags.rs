//! `--limit`, as the commands that need no server take it.

use anyhow::Result;
use clap::Args;
use navd_api::Limits;

use crate::config::NodeLimits;

#[derive(Args)]
pub struct LimitFlags {
    /// Change a limit, as in cells=50000000; repeat it, or separate with commas
    #[arg(long = "limit", env = "NAVD_LIMIT", value_name = "NAME=VALUE", value_delimiter = ',', value_parser = limit)]
    settings: Vec<String>,
}

fn limit(setting: &str) -> Result<String> {
    let checked = NodeLimits::parse(&[setting.to_owned()]);
    checked.map(|_| setting.to_owned()).map_err(|error| anyhow::anyhow!("{}", error.root_cause()))
}

impl LimitFlags {
    pub fn get(&self) -> Result<Limits> {
        Ok(NodeLimits::parse(&self.settings)?.input)
    }
}
