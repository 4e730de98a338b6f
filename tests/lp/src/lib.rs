#![doc = include_str!("../../../docs/egg-sharing.md")]
