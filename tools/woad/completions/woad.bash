# Completion of `woad` for Bash.
# shellcheck shell=bash

# Adds the lines that `compgen` prints for the given arguments.
_woad_offer() {
  local line
  while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen "$@")
}

_woad_paths() {
  compopt -o filenames 2>/dev/null
  _woad_offer "$@"
}

_woad() {
  local word=$2 previous=$3 command=compile formats='spirv spvasm spirv-c msl hlsl glsl ir checked-ir'
  # Bash splits `--format=spirv` into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} =~ ^(check|reflect)$ ]] && command=${COMP_WORDS[1]}

  local options='--entry --override --remap --external-texture --depth-range-offset --enables --language-features
    --diagnostics --color --jobs --help --version'
  [[ $command == check ]] || options+=' --output --out-dir --base-dir --format --depfile --spirv-version
    --spec-constants --debug-info --vulkan-memory-model --native-demotion --native-workgroup-init --native-buffer-robustness
    --native-image-robustness --disable-point-size --disable-robustness --disable-workgroup-init
    --argument-buffers --sample-mask --fragment-inputs --glsl-version'
  [[ $command == compile ]] && options+=' --array-name --validate --strip --rename-all --parse-only
    --diagnostics-format --allow-non-uniform-derivatives --input-format --glsl-desktop'
  [[ $command == reflect ]] && formats='json c rust typescript' options+=' --target'

  COMPREPLY=()
  case $previous in
    -o | --output | --output-name | --depfile) _woad_paths -f -- "$word" ;;
    --out-dir | --base-dir) _woad_paths -d -- "$word" ;;
    -f | --format) _woad_offer -W "$formats" -- "$word" ;;
    --spirv-version) _woad_offer -W '1.3 1.4 1.5 1.6' -- "$word" ;;
    --glsl-version) _woad_offer -W '310es 460 vulkan' -- "$word" ;;
    --target) _woad_offer -W 'spirv msl hlsl glsl' -- "$word" ;;
    --diagnostics) _woad_offer -W 'text json' -- "$word" ;;
    --diagnostics-format) _woad_offer -W 'plain json' -- "$word" ;;
    --color) _woad_offer -W 'auto always never' -- "$word" ;;
    --input-format) _woad_offer -W wgsl -- "$word" ;;
    --entry | --entry-point | --ep | -ep | --override | --overrides | --remap | --external-texture) ;;
    --depth-range-offset | --enables | --language-features | --array-name | --sample-mask | --fragment-inputs | -j | --jobs) ;;
    *)
      if [[ $word == -* ]]; then
        _woad_offer -W "$options" -- "$word"
      else
        ((COMP_CWORD == 1)) && _woad_offer -W 'compile check reflect' -- "$word"
        _woad_paths -o plusdirs -f -X '!*.wgsl' -- "$word"
      fi
      ;;
  esac
}

complete -F _woad woad
