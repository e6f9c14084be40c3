# A step of woad_add_shaders. It turns the text in FILE into a C header that holds it as ARRAY, with a zero after it.
cmake_minimum_required(VERSION 3.22)

# Not a string literal, since compilers limit their length.
file(READ "${FILE}" digits HEX)
string(REPEAT ".." 16 line)
string(REGEX REPLACE "(${line})" "\\1\n    " digits "${digits}00")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," items "${digits}")
file(WRITE "${FILE}" "/* Written by woad. Do not edit. */\n#pragma once\n\n"
                     "static const char ${ARRAY}[] = {\n    ${items}\n};\n")
