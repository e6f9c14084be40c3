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

_woad_options() {
  echo --help --version
  [[ $1 == lsp ]] && echo --stdio || echo --diagnostics --color --jobs
  [[ $1 == fmt ]] && echo --check && return
  echo --feature --other-features --constant --package --root --strict-visibility
  [[ $1 == lsp ]] && return
  echo --input-format --module --feature-set --feature-sets --entry --override --remap --external-texture \
    --depth-range-offset --enables --language-features
  [[ $1 == check ]] && return
  echo --output --out-dir --base-dir --format --depfile --spirv-version --spec-constants --debug-info \
    --vulkan-memory-model --native-demotion --native-workgroup-init --native-buffer-robustness \
    --native-image-robustness --disable-point-size --disable-robustness --disable-workgroup-init --argument-buffers \
    --sample-mask --fragment-inputs --glsl-version
  [[ $1 == reflect ]] && echo --target && return
  echo --array-name --validate --strip --link-only --minify --rename-public --name-map --keep-layouts --keep \
    --rename-all --parse-only --diagnostics-format --allow-non-uniform-derivatives --glsl-desktop
}

_woad() {
  local word=$2 previous=$3 command=compile formats='spirv spvasm spirv-c msl hlsl glsl wgsl ir checked-ir'
  local extensions=(wgsl wesl spv spvasm) extension
  # Bash splits `--format=spirv` into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} =~ ^(check|reflect|fmt|lsp)$ ]] && command=${COMP_WORDS[1]}
  [[ $command == reflect ]] && formats='json c rust typescript'
  [[ $command == fmt ]] && extensions=(wgsl wesl)

  COMPREPLY=()
  case $previous in
    -o | --output | --output-name | --depfile | --name-map | --feature-sets) _woad_paths -f -- "$word" ;;
    --out-dir | --base-dir | --root) _woad_paths -d -- "$word" ;;
    -f | --format) _woad_offer -W "$formats" -- "$word" ;;
    --spirv-version) _woad_offer -W '1.3 1.4 1.5 1.6' -- "$word" ;;
    --glsl-version) _woad_offer -W '310es 460 vulkan' -- "$word" ;;
    --target) _woad_offer -W 'spirv msl hlsl glsl' -- "$word" ;;
    --diagnostics) _woad_offer -W 'text json' -- "$word" ;;
    --diagnostics-format) _woad_offer -W 'plain json' -- "$word" ;;
    --color) _woad_offer -W 'auto always never' -- "$word" ;;
    --input-format) _woad_offer -W 'wgsl wesl spirv spvasm' -- "$word" ;;
    --other-features) _woad_offer -W 'false true' -- "$word" ;;
    --feature | --feature-set | --constant | --package | --module | --keep) ;;
    --entry | --entry-point | --ep | -ep | --override | --overrides | --remap | --external-texture) ;;
    --depth-range-offset | --enables | --language-features | --array-name | --sample-mask | --fragment-inputs | -j | --jobs) ;;
    *)
      if [[ $word == -* ]]; then
        _woad_offer -W "$(_woad_options "$command")" -- "$word"
      elif [[ $command != lsp ]]; then
        ((COMP_CWORD == 1)) && _woad_offer -W 'compile check reflect fmt lsp' -- "$word"
        _woad_paths -d -- "$word"
        for extension in "${extensions[@]}"; do _woad_paths -f -X "!*.$extension" -- "$word"; done
      fi
      ;;
  esac
}

complete -F _woad woad
