# Completion of `woad` for fish.

# Whether the command is one of the arguments. Without one it is `compile`.
function __woad_is
    set -l command (commandline -opc)[2]
    contains -- "$command" check reflect fmt lsp; or set command compile
    contains -- $command $argv
end

set -l first 'test (count (commandline -opc)) = 1'
complete -c woad -n $first -a compile -d 'Compile shaders to SPIR-V, MSL, HLSL, GLSL or WGSL'
complete -c woad -n $first -a check -d 'Report the errors in shaders'
complete -c woad -n $first -a reflect -d 'Describe shaders, or write their structs'
complete -c woad -n $first -a fmt -d 'Lay out WGSL and WESL files in one style'
complete -c woad -n $first -a lsp -d 'Serve an editor'

complete -c woad -l help -s h -d 'Print the help'
complete -c woad -l version -d 'Print the version'
complete -c woad -n '__woad_is lsp' -f
complete -c woad -n '__woad_is lsp' -l stdio -d 'Speak on standard input and output'
complete -c woad -n '__woad_is fmt' -l check -d 'Change nothing, and fail if a file is not formatted'

set -l reports -c woad -n 'not __woad_is lsp'
complete $reports -l diagnostics -x -a 'text json' -d 'The form of diagnostics'
complete $reports -l color -x -a 'auto always never' -d 'Colour in text diagnostics'
complete $reports -l jobs -s j -x -d 'How many files at a time'

set -l links -c woad -n 'not __woad_is fmt'
complete $links -l feature -x -d 'Turn features on or off: NAME[=false],...'
complete $links -l other-features -x -a 'false true' -d 'The value of features that are not named'
complete $links -l constant -x -d 'Give a constant: NAME=VALUE'
complete $links -l package -x -d 'Let imports reach a folder: NAME=DIR'
complete $links -l root -x -a '(__fish_complete_directories)' -d 'The folder of the package'
complete $links -l strict-visibility -d 'Require public also in modules that never say it'

set -l checks -c woad -n '__woad_is compile check reflect'
complete $checks -l input-format -x -a 'wgsl wesl spirv spvasm' -d 'What each file is'
complete $checks -l module -x -d 'Give a whole module: PATH=FILE'
complete $checks -l feature-set -x -d 'Make a result with these features too: NAME:FEATURE,...'
complete $checks -l feature-sets -r -d 'Read sets of features'
complete $checks -l entry -x -d 'Only this entry point'
complete $checks -l override -x -d 'Set overrides: NAME=VALUE,...'
complete $checks -l remap -x -d 'Move a group and binding: G:B=G:B'
complete $checks -l external-texture -x -d 'Place a second plane and parameters: G:B=G:B,G:B'
complete $checks -l depth-range-offset -x -d 'Clamp frag_depth by the immediate data here'
complete $checks -l enables -x -d 'Allow only these enable extensions'
complete $checks -l language-features -x -d 'Allow only these language extensions'

set -l writes -c woad -n '__woad_is compile reflect'
complete $writes -l output -o o -r -d 'Where to write one result'
complete $writes -l out-dir -x -a '(__fish_complete_directories)' -d 'Write a file for each shader in this folder'
complete $writes -l base-dir -x -a '(__fish_complete_directories)' -d 'The folder that the output folder mirrors'
complete $writes -l depfile -r -d 'Write what each result depends on'
complete $writes -l spirv-version -x -a '1.3 1.4 1.5 1.6' -d 'The version of SPIR-V'
complete $writes -l spec-constants -d 'Leave overrides without a given value open'
complete $writes -l debug-info -s g -d 'Add the source, lines, scopes and variables'
complete $writes -l vulkan-memory-model -d 'Use the Vulkan memory model'
complete $writes -l native-demotion -d 'Rely on shaderDemoteToHelperInvocation'
complete $writes -l native-workgroup-init -d 'Rely on shaderZeroInitializeWorkgroupMemory'
complete $writes -l native-buffer-robustness -d 'Rely on robustBufferAccess2'
complete $writes -l native-image-robustness -d 'Rely on robustImageAccess2'
complete $writes -l argument-buffers -d 'In MSL, make each group one argument buffer'
complete $writes -l sample-mask -x -d 'In MSL, apply this sample mask'
complete $writes -l fragment-inputs -x -d 'In HLSL, keep only these vertex outputs'
complete $writes -l glsl-version -x -a '310es 460 vulkan' -d 'The version of GLSL'
complete $writes -l disable-point-size -d 'Do not write the point size'
complete $writes -l disable-robustness -d 'No bounds checks or loop bounds'
complete $writes -l disable-workgroup-init -d 'Leave workgroup memory as it is'

complete -c woad -n '__woad_is reflect' -l format -o f -x -a 'json c rust typescript' -d 'What to write'
complete -c woad -n '__woad_is reflect' -l target -x -a 'spirv msl hlsl glsl' -d 'Add what its host must know'

set -l compiles -c woad -n '__woad_is compile'
complete $compiles -l format -o f -x -a 'spirv spvasm spirv-c msl hlsl glsl wgsl ir checked-ir' -d 'What to write'
complete $compiles -l array-name -x -d 'The name of the C array'
complete $compiles -l validate -d 'Check the result with SPIRV-Tools'
complete $compiles -l strip -d 'Leave out source names'
complete $compiles -l link-only -d 'Write what WESL links to, unchecked'
complete $compiles -l minify -d 'Drop dead code, and shorten names, literals and space'
complete $compiles -l rename-public -d 'Also shorten the names of entry points, overrides and bindings'
complete $compiles -l name-map -r -d 'Write their new names as JSON'
complete $compiles -l keep-layouts -d 'Keep the names of the structs in buffers'
complete $compiles -l keep -x -d 'Keep this declaration, and its name'
complete $compiles -l rename-all -d 'Strip, and rename the entry point as Tint does'
complete $compiles -l glsl-desktop -d 'Write GLSL 4.60'
complete $compiles -l parse-only -d 'Check the shader, and write nothing'
complete $compiles -l diagnostics-format -x -a 'plain json' -d 'Diagnostics as Tint prints them'
complete $compiles -l allow-non-uniform-derivatives -d 'No effect on WGSL input'
