//! The `--threads` option, shared by `life` and `corewar`.

#[derive(clap::Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long = "threads", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    count: Option<u16>,
}

impl Threads {
    /// Sets the number of threads. Call it before any parallel work starts.
    pub fn apply(&self) {
        if let Some(count) = self.count {
            crate::life::set_threads(count.into());
            // If the threads cannot be started, the first use of them says so.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(count.into()).build_global();
        }
    }
}
