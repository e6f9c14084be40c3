// woad check
@if(true) const a = 1;
const between = 1;
@else const b = 1;
//< error: `@else` must come right after what has `@if` or `@elif` [bad-condition]
