//! How much of the machine this process may count on.

use anyhow::{Context, Result};

use crate::kernel::Vectors;
use crate::universe::Settings;

const LEAST_MEMORY: f64 = (1 << 20) as f64;

/// Reads a size such as `64M`, `1.5G` or `512 MiB` as bytes. Every unit is a power of 1,024.
pub fn parse_memory(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size with its unit, such as 64M or 4G";
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').ok_or(EXPECTED)?);
    let (letter, ending) = unit.trim_start().split_at_checked(1).ok_or(EXPECTED)?;
    let power = "kmgt".find(letter).filter(|_| ["", "b", "ib"].contains(&ending)).ok_or(EXPECTED)?;
    let bytes = number.parse::<f64>().map_err(|_| EXPECTED)? * (1024u64 << (10 * power)) as f64;
    if bytes < LEAST_MEMORY {
        return Err("gol needs at least 1M");
    }
    // The cast saturates, and no allocation is larger than this anyway.
    Ok(bytes as isize as usize)
}

/// The widest instruction set, unless `GOL_VECTORS` names another for a test or a timing.
pub fn vectors() -> Result<Vectors> {
    let Some(name) = std::env::var_os("GOL_VECTORS").filter(|name| !name.is_empty()) else {
        return Ok(Vectors::default());
    };
    let available = Vectors::available();
    available.iter().copied().find(|vectors| name == vectors.name()).with_context(|| {
        let names: Vec<_> = available.iter().map(|vectors| vectors.name()).collect();
        format!("GOL_VECTORS is {name:?}, but this processor offers {}", names.join(", "))
    })
}

/// The memory to use when no option says.
pub fn usual_memory() -> usize {
    memory_share().unwrap_or(Settings::default().memory)
}

/// Half of what the machine, its container or `ulimit` allows, where the system says.
#[cfg(target_os = "linux")]
fn memory_share() -> Option<usize> {
    let allowed = linux::memory_allowed(|path| std::fs::read_to_string(path).ok())?;
    Some(usize::try_from(allowed / 2).unwrap_or(usize::MAX))
}

#[cfg(not(target_os = "linux"))]
fn memory_share() -> Option<usize> {
    None
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::{Path, PathBuf};

    pub fn memory_allowed(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
        let groups = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
        // A group with no limit holds the word "max".
        let limits = groups.lines().flat_map(limit_files).filter_map(|file| read(&file)?.trim().parse().ok());
        let own = read(Path::new("/proc/self/limits")).unwrap_or_default();
        let machine = read(Path::new("/proc/meminfo")).as_deref().and_then(physical);
        limits.chain(own.lines().filter_map(resource_limit)).chain(machine).min()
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

    fn physical(meminfo: &str) -> Option<u64> {
        let total = meminfo.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
        total.trim_end_matches("kB").trim().parse::<u64>().ok()?.checked_mul(1024)
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn allowed(files: &[(&str, &str)]) -> Option<u64> {
            memory_allowed(|path| {
                files.iter().find(|file| path == Path::new(file.0)).map(|file| file.1.into())
            })
        }

        #[test]
        fn the_lowest_limit_counts() {
            let machine = ("/proc/meminfo", "MemTotal:     8 kB\nMemFree: 1 kB\n");
            let member = ("/proc/self/cgroup", "0::/jobs/mine\n");
            let unlimited = ("/sys/fs/cgroup/jobs/mine/memory.max", "max\n");
            let parent = ("/sys/fs/cgroup/jobs/memory.max", "4096\n");
            assert_eq!(allowed(&[]), None);
            assert_eq!(allowed(&[machine, member, unlimited]), Some(8192));
            assert_eq!(allowed(&[machine, member, unlimited, parent]), Some(4096));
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
    use super::parse_memory;

    #[test]
    fn a_size_has_many_spellings() {
        for text in ["512M", "512mb", " 512 MiB", "0.5G", "524288K"] {
            assert_eq!(parse_memory(text), Ok(512 << 20), "{text}");
        }
        assert_eq!(parse_memory("99999999999999T"), Ok(isize::MAX as usize));
    }

    #[test]
    fn other_text_is_not_a_size() {
        for text in ["", "64", "M", "-1G", "1e9", "64X", "64MM", "1.2.3G", "1,5G", "4é"] {
            assert!(parse_memory(text).unwrap_err().contains("64M"), "{text}");
        }
        assert!(parse_memory("1023K").unwrap_err().contains("at least"));
    }
}
