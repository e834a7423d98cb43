# usage: cmake -DINPUT=FILE -DOUTPUT=FILE -P list_bytes.cmake
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE ".." "0x\\0," list "${digits}")
file(WRITE ${OUTPUT} "${list}\n")
