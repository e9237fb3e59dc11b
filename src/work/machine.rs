//! How much of the machine this process may count on. Asking takes longer than a small run, so it is done once.

use std::sync::LazyLock;

/// The bytes of memory that are taken to be free where the system does not say.
pub const ASSUMED_MEMORY: usize = 1 << 30;

pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// The memory to use when no option says: half of what the machine has, or of what its container or `ulimit` allows.
pub fn usual_memory() -> usize {
    static SHARE: LazyLock<usize> = LazyLock::new(|| {
        let allowed = installed_memory().into_iter();
        #[cfg(target_os = "linux")]
        let allowed = allowed.chain(linux::memory_limit(|path| std::fs::read_to_string(path).ok()));
        allowed.min().map_or(ASSUMED_MEMORY, |bytes| usize::try_from(bytes / 2).unwrap_or(usize::MAX))
    });
    *SHARE
}

#[cfg(not(target_family = "wasm"))]
fn installed_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(target_family = "wasm")]
fn installed_memory() -> Option<u64> {
    None
}

/// The limits of a job on a cluster, which `sysinfo` does not know: it reads only the top control group.
#[cfg(target_os = "linux")]
mod linux {
    use std::path::{Path, PathBuf};

    pub fn memory_limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
        let groups = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
        // A group with no limit holds the word "max".
        let limits = groups.lines().flat_map(limit_files).filter_map(|file| read(&file)?.trim().parse().ok());
        let own = read(Path::new("/proc/self/limits")).unwrap_or_default();
        limits.chain(own.lines().filter_map(resource_limit)).min()
    }

    /// The soft limit of `ulimit -v` or `ulimit -d`, unless it is the word "unlimited".
    fn resource_limit(line: &str) -> Option<u64> {
        let values = line.strip_prefix("Max address space").or_else(|| line.strip_prefix("Max data size"))?;
        values.split_whitespace().next()?.parse().ok()
    }

    /// The files that may limit one control group: its own and those of the groups above it.
    fn limit_files(membership: &str) -> Vec<PathBuf> {
        let (root, file, group) = match membership.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => return Vec::new(),
        };
        let group = Path::new(group.trim_start_matches('/'));
        group.ancestors().map(|group| Path::new(root).join(group).join(file)).collect()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn allowed(files: &[(&str, &str)]) -> Option<u64> {
            memory_limit(|path| files.iter().find(|file| path == Path::new(file.0)).map(|file| file.1.into()))
        }

        #[test]
        fn the_lowest_limit_counts() {
            let member = ("/proc/self/cgroup", "0::/jobs/mine\n");
            let unlimited = ("/sys/fs/cgroup/jobs/mine/memory.max", "max\n");
            let parent = ("/sys/fs/cgroup/jobs/memory.max", "4096\n");
            assert_eq!(allowed(&[]), None);
            assert_eq!(allowed(&[member, unlimited]), None);
            assert_eq!(
                allowed(&[member, unlimited, parent, ("/sys/fs/cgroup/memory.max", "8192")]),
                Some(4096)
            );
        }

        #[test]
        fn the_soft_limit_on_address_space_counts() {
            let limits = "Max data size  unlimited  unlimited  bytes\nMax stack size  8  8  bytes\n\
                          Max address space  2048  4096  bytes\n";
            assert_eq!(allowed(&[("/proc/self/limits", limits)]), Some(2048));
        }

        #[test]
        fn version_one_groups_count_too() {
            let member = ("/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc\n");
            let limit = ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "2048\n");
            assert_eq!(allowed(&[member, limit]), Some(2048));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_system_says_how_much_memory_it_has() {
        let installed = super::installed_memory().unwrap();
        assert!(installed > 1 << 28 && super::usual_memory() as u64 <= installed / 2, "{installed}");
    }
}
