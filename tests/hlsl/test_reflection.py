"""What the reflection tells a Direct3D host. The program is in $WOAD."""

import json
import os
import subprocess
import unittest

SOURCE = """
    requires sized_binding_array;
    @group(0) @binding(0) var<uniform> scale: f32;
    @group(0) @binding(1) var<storage> source: array<f32>;
    @group(0) @binding(2) var<storage, read_write> result: f32;
    @group(1) @binding(0) var seen: texture_storage_2d<rg32float, read>;
    @group(1) @binding(1) var written: texture_storage_2d<r32float, write>;
    @group(1) @binding(2) var images: binding_array<texture_2d<f32>, 3>;
    @group(1) @binding(3) var linear: sampler;
    @group(2) @binding(0) var video: texture_external;
    var<immediate> bias: f32;

    @compute @workgroup_size(1) fn all(@builtin(workgroup_index) index: u32) {
      result = scale * source[index] + bias + textureLoad(video, vec2(0)).x;
      textureStore(written, vec2(0), textureLoad(seen, vec2(0)) + textureGather(0, images[index], linear, vec2f()));
    }
    @vertex fn point(@builtin(vertex_index) unused: u32, @builtin(instance_index) i: u32) -> @builtin(position) vec4f {
      return vec4(f32(i));
    }
    @fragment fn plain() {}
"""


def targets(source, *options):
    command = [os.environ["WOAD"], "reflect", "--target", "hlsl", *options, "-"]
    done = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True)
    return {entry["name"]: entry["target"] for entry in json.loads(done.stdout)["entry_points"]}


def registers(target):
    return {
        (item["role"], item["name"] or ""): (item["kind"], item["slot"]["binding"], item["slot"]["group"])
        for item in target["resources"]
    }


def internal_values(target):
    return {value["kind"]: value["offset"] for value in target["internal_values"]}


class Reflection(unittest.TestCase):
    def test_each_resource_has_its_register_and_space(self):
        self.assertEqual(
            registers(targets(SOURCE, "--remap", "0:2=5:7")["all"]),
            {
                ("binding", "scale"): ("b", 0, 0),
                ("binding", "source"): ("t", 1, 0),
                ("binding", "result"): ("u", 7, 5),
                ("binding", "seen"): ("t", 0, 1),
                ("binding", "written"): ("u", 1, 1),
                ("binding", "images"): ("t", 2, 1),
                ("binding", "linear"): ("s", 3, 1),
                ("binding", "video"): ("t", 0, 2),
                ("plane1", "video"): ("t", 1, 2),
                ("parameters", "video"): ("b", 2, 2),
                ("immediate", "bias"): ("b", 0, 100),
                ("internal", ""): ("b", 1, 100),
            },
        )

    def test_only_the_internal_values_that_are_read_are_listed(self):
        found = targets(SOURCE)
        counts = {"num_workgroups_x": 0, "num_workgroups_y": 4, "num_workgroups_z": 8}
        self.assertEqual(internal_values(found["all"]), counts)
        self.assertEqual(internal_values(found["point"]), {"first_instance": 4})
        self.assertEqual((found["plain"]["internal_values"], found["plain"]["resources"]), ([], []))

    def test_an_entry_point_with_a_reserved_name_is_renamed(self):
        names = {name: target["target_name"] for name, target in targets(SOURCE).items()}
        self.assertEqual(names, {"all": "all_1", "point": "point_1", "plain": "plain"})

    def test_the_options_are_the_least_that_the_file_needs(self):
        source = """enable f16;
            @fragment fn narrow(@location(0) x: f16) -> @location(0) f16 { return x * x; }
            @compute @workgroup_size(1) fn wide() {}"""
        self.assertEqual(targets(source)["narrow"]["requirements"], ["-T ps_6_2", "-HV 2021", "-enable-16bit-types"])
        self.assertEqual(targets(source, "--entry", "wide")["wide"]["requirements"], ["-T cs_6_0", "-HV 2021"])
