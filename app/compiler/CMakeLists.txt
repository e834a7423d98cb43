# The compiler drives glslang's parser directly and hooks into it, which takes its static libraries and the inner
# headers that glslang 12 installs. Debian's shared shaderc and its CMake files for glslang are both broken.
set(glslang_libraries)
foreach(name shaderc_combined SPIRV glslang glslang-default-resource-limits MachineIndependent GenericCodeGen
             OGLCompiler OSDependent SPIRV-Tools-opt SPIRV-Tools)
  find_library(FRAGPLAY_LIB_${name} NAMES lib${name}.a REQUIRED)
  list(APPEND glslang_libraries ${FRAGPLAY_LIB_${name}})
endforeach()
find_path(FRAGPLAY_GLSLANG_12_HEADERS glslang/MachineIndependent/ParseHelper.h REQUIRED)

fragplay_library(compiler
  SOURCES assemble.cpp builder_hooks.cpp built_ins.cpp call_graph.cpp code_limits.cpp compiler.cpp condition.cpp
          confined.cpp constant_tables.cpp declarations.cpp environment.cpp full_front_end.cpp
          interface_variables.cpp lean_front_end.cpp lexer.cpp line_map.cpp listing.cpp macros.cpp
          parser_hooks.cpp preprocessor.cpp project.cpp rewrite.cpp shrink.cpp tree_editor.cpp tree_limits.cpp
          validate.cpp
  PUBLIC fragplay::spirv
  PRIVATE ${glslang_libraries})
target_include_directories(fragplay_compiler SYSTEM PRIVATE ${FRAGPLAY_GLSLANG_12_HEADERS})
# As glslang was built: these decide the layout of its classes.
target_compile_definitions(fragplay_compiler PRIVATE ENABLE_HLSL)
# glslang has a spirv.hpp of its own, which in a unity build comes before demo/spirv_instructions.h can ask for this.
target_compile_definitions(fragplay_compiler PRIVATE SPV_ENABLE_UTILITY_CODE=)
target_compile_options(fragplay_compiler PRIVATE -fno-rtti)

# Sends glslang's calls of `symbol` to the hook that names `macro`: see hook.h.
function(hook_glslang macro symbol)
  target_compile_definitions(fragplay_compiler PRIVATE ${macro}="${symbol}")
  target_link_options(fragplay_compiler INTERFACE LINKER:--wrap=${symbol})
endfunction()
set(parser _ZN7glslang13TParseContext)
set(tree _ZN7glslang13TIntermediate)
set(builder _ZN3spv7Builder)
set(pool_string NSt7__cxx1112basic_stringIcSt11char_traitsIcENS_14pool_allocatorIcEEEE)
hook_glslang(HOOK_DECLARE_VARIABLE
  ${parser}15declareVariableERKNS_10TSourceLocER${pool_string}RKNS_11TPublicTypeEPNS_11TArraySizesEPNS_12TIntermTypedE)
hook_glslang(HOOK_DECLARE_FUNCTION ${parser}24handleFunctionDeclaratorERKNS_10TSourceLocERNS_9TFunctionEb)
hook_glslang(HOOK_CHECK_STRUCT ${parser}16structArrayCheckERKNS_10TSourceLocERKNS_5TTypeE)
hook_glslang(HOOK_CALL_FUNCTION ${parser}18handleFunctionCallERKNS_10TSourceLocEPNS_9TFunctionEP11TIntermNode)
hook_glslang(HOOK_BINARY_MATH ${tree}13addBinaryMathENS_9TOperatorEPNS_12TIntermTypedES3_RKNS_10TSourceLocE)
hook_glslang(HOOK_BUILT_IN_CALL
  ${tree}22addBuiltInFunctionCallERKNS_10TSourceLocENS_9TOperatorEbP11TIntermNodeRKNS_5TTypeE)
hook_glslang(HOOK_FINISH_TREE ${tree}11postProcessEP11TIntermNode11EShLanguage)
hook_glslang(HOOK_NOTE_CALL ${tree}14addToCallGraphER9TInfoSinkRK${pool_string}SB_)
hook_glslang(HOOK_ALLOCATE _ZN7glslang14TPoolAllocator8allocateEm)
hook_glslang(HOOK_MAKE_INT ${builder}15makeIntConstantEjjb)
hook_glslang(HOOK_MAKE_FLOAT ${builder}17makeFloatConstantEfb)
hook_glslang(HOOK_MAKE_COMPOSITE ${builder}21makeCompositeConstantEjRKSt6vectorIjSaIjEEb)
