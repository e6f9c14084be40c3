/* Marks woad's interface. All its other symbols are hidden. */
#pragma once

#ifdef __GNUC__
#define WOAD_API __attribute__((visibility("default")))
#else
#define WOAD_API
#endif
