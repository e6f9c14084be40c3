// woad compile --spec-constants
override width: u32;
@compute @workgroup_size(64) fn fixed() {}
@compute @workgroup_size(width) fn open() {}
//                                 ^^^^ error: before SPIR-V 1.6, an open workgroup size must be that of every compute shader in the output [unsupported-by-target]
//| note -1 `fixed`: this one has another size
//| help: compile one entry point at a time, ask for SPIR-V 1.6, or give the overrides values
