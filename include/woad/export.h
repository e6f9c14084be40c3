/* Marks woad's interface. All its other symbols are hidden. */
#pragma once

#define WOAD_API __attribute__((visibility("default")))
