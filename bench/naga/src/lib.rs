//! The settings under which naga is compared with woad.

use naga::back::{hlsl, msl, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};

pub const BOUNDS_CHECKS: BoundsCheckPolicies = BoundsCheckPolicies {
    index: BoundsCheckPolicy::Restrict,
    buffer: BoundsCheckPolicy::Restrict,
    image_load: BoundsCheckPolicy::Restrict,
    binding_array: BoundsCheckPolicy::Restrict,
};

/// The guards that wgpu asks for on a device that has none of its own. It also bounds loops.
pub fn guarded_options(force_loop_bounding: bool) -> spv::Options<'static> {
    spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::empty(),
        bounds_check_policies: BOUNDS_CHECKS,
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::Polyfill,
        force_loop_bounding,
        ..Default::default()
    }
}

pub fn msl_options() -> msl::Options {
    msl::Options {
        lang_version: (2, 3),
        bounds_check_policies: BOUNDS_CHECKS,
        force_loop_bounding: false,
        ..Default::default()
    }
}

pub fn hlsl_options() -> hlsl::Options {
    hlsl::Options {
        shader_model: hlsl::ShaderModel::V6_2,
        immediates_target: Some(Default::default()),
        force_loop_bounding: false,
        ..Default::default()
    }
}
