#include "yariv/forms.h"

#include <initializer_list>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <utility>

namespace fragplay::yariv {
namespace {

using enum spv::Op;

// One opcode, or all from the first to the last.
struct Opcodes {
  constexpr Opcodes(spv::Op only) : first(only), last(only) {}
  constexpr Opcodes(spv::Op from, spv::Op to) : first(from), last(to) {}
  unsigned first, last;
};

// Operand letters, where a star repeats the last any number of times, and the bias of such an open length.
struct Pattern {
  std::string_view letters;
  std::uint8_t length_bias = 0;
};

constexpr Form form_of(Pattern pattern) {
  Form form{.rest = Operand::none, .length_bias = pattern.length_bias};
  if (pattern.letters.ends_with('*')) {
    form.rest = static_cast<Operand>(pattern.letters[pattern.letters.size() - 2]);
    pattern.letters.remove_suffix(2);
  }
  for (const char letter : pattern.letters) form.leading[form.leading_count++] = static_cast<Operand>(letter);
  return form;
}

// The format has its accidents, such as the type of OpExtInst being the anchor. Files depend on them.
// Returns how many forms the table then has.
constexpr std::uint8_t add_opcode_forms(FormTable& table) {
  std::uint8_t count = 1;
  const auto set = [&](Pattern pattern, std::initializer_list<Opcodes> list) {
    for (const Opcodes opcodes : list) {
      for (unsigned opcode = opcodes.first; opcode <= opcodes.last; ++opcode) table.meanings[opcode].form = count;
    }
    table.forms[count++] = form_of(pattern);
  };
  // clang-format off
  set({""}, {OpNop, OpFunctionEnd, OpEmitVertex, OpEndPrimitive, OpKill, OpReturn, OpNoLine});
  set({"i"}, {OpDecorationGroup, OpEmitStreamVertex, OpEndStreamPrimitive, OpLabel, OpBranch, OpReturnValue,
      OpRetainEvent, OpReleaseEvent});
  set({"id"}, {OpStore});
  set({"iu"}, {OpMemoryBarrier, OpSelectionMerge, OpLifetimeStart, OpLifetimeStop, OpSetUserEventStatus});
  set({"iuu"}, {OpLine, OpControlBarrier, OpLoopMerge, OpCaptureEventProfilingInfo, OpAtomicFlagClear});
  set({"ti"}, {OpUndef, OpConstantTrue, OpConstantFalse, OpConstantNull, OpSpecConstantTrue, OpSpecConstantFalse,
      OpFunctionParameter});
  set({"tid"}, {OpLoad, OpTranspose, {OpConvertFToU, OpConvertUToF}, OpBitcast, OpFNegate, OpLogicalNot});
  set({"tidd"}, {{OpIAdd, OpFDiv}, {OpFMod, OpMatrixTimesMatrix}, OpDot, OpLogicalOr, OpLogicalAnd, OpIEqual,
      OpSLessThan, OpSLessThanEqual, OpFOrdEqual, OpFOrdNotEqual, OpFOrdLessThan, OpFOrdGreaterThan,
      OpFOrdLessThanEqual, OpFOrdGreaterThanEqual, {OpShiftRightLogical, OpShiftLeftLogical}});
  set({"tiddd"}, {OpSelect});
  set({"tiu"}, {OpConstant, OpVariable, OpGenericPtrMemSemantics, OpCopyObject, {OpImage, OpImageQueryOrder},
      OpImageQuerySize, OpImageQueryLevels, OpImageQuerySamples, {OpUConvert, OpGenericCastToPtr}, OpSNegate,
      {OpAny, OpSignBitSet}, OpNot, OpBitReverse, OpBitCount, {OpDPdx, OpFwidthCoarse}, OpImageSparseTexelsResident});
  set({"tiuu"}, {OpFunction, OpArrayLength, OpVectorExtractDynamic, OpSampledImage, OpImageQuerySizeLod,
      OpImageQueryLod, OpGenericCastToPtrExplicit, {OpUMod, OpFRem}, OpOuterProduct, {OpIAddCarry, OpSMulExtended},
      {OpLessOrGreater, OpLogicalNotEqual}, {OpINotEqual, OpULessThan}, OpULessThanEqual, OpFUnordEqual,
      OpFUnordNotEqual, OpFUnordLessThan, OpFUnordGreaterThan, OpFUnordLessThanEqual, OpFUnordGreaterThanEqual,
      {OpBitwiseOr, OpBitwiseAnd}, OpAtomicStore});
  set({"tiuuu"}, {OpConstantSampler, OpImageTexelPointer, OpVectorInsertDynamic, OpBitFieldSExtract, OpBitFieldUExtract,
      OpAtomicLoad, OpAtomicIIncrement, OpAtomicIDecrement, OpAtomicFlagTestAndSet});
  set({"tiuuuu"}, {OpBitFieldInsert, OpAtomicExchange, {OpAtomicIAdd, OpAtomicXor}});
  set({"tiuuuuuu"}, {OpAtomicCompareExchange, OpAtomicCompareExchangeWeak});
  set({"u"}, {OpCapability, OpTypeVoid, OpTypeBool, OpTypeSampler, {OpTypeEvent, OpTypeQueue}});
  set({"uu"}, {OpMemoryModel, OpTypeFloat, OpTypeSampledImage, OpTypeRuntimeArray, OpTypePipe, OpTypeForwardPointer,
      OpCreateUserEvent, OpGetDefaultQueue});
  set({"uuu"}, {OpTypeInt, OpTypeVector, OpTypeMatrix, OpTypeArray, OpTypePointer, OpGroupWaitEvents,
      OpIsValidReserveId, OpIsValidEvent});
  set({"uuuu"}, {OpGroupAll, OpGroupAny, OpCommitReadPipe, OpCommitWritePipe});
  set({"uuuuu"}, {{OpGroupBroadcast, OpGroupSMax}, OpGetNumPipePackets, OpGetMaxPipePackets, OpGroupCommitReadPipe,
      OpGroupCommitWritePipe, OpBuildNDRange});
  set({"uuuuuu"}, {OpReadPipe, OpWritePipe, OpReserveReadPipePackets, OpReserveWritePipePackets, OpEnqueueMarker,
      OpGetKernelWorkGroupSize, OpGetKernelPreferredWorkGroupSizeMultiple});
  set({"uuuuuuu"}, {OpGroupReserveReadPipePackets, OpGroupReserveWritePipePackets, OpGetKernelNDrangeSubGroupCount,
      OpGetKernelNDrangeMaxSubGroupSize});
  set({"uuuuuuuu"}, {OpGroupAsyncCopy, OpReservedReadPipe, OpReservedWritePipe});
  set({"iddu*", 4}, {OpBranchConditional});
  set({"iu*", 2}, {OpGroupDecorate, OpGroupMemberDecorate});
  set({"iu*", 3}, {OpName, OpString, OpExecutionMode, OpCopyMemory, OpDecorate, OpSwitch});
  set({"iu*", 4}, {OpMemberName, OpCopyMemorySized, OpMemberDecorate});
  set({"iu*", 5}, {OpExtInst});
  set({"iw*", 3}, {OpExtInstImport});
  set({"tid*", 3}, {OpConstantComposite, OpCompositeConstruct, OpPhi});
  set({"tid*", 4}, {OpFunctionCall, OpAccessChain});
  set({"tidddu*", 1}, {OpImageSampleDrefImplicitLod, OpImageSampleDrefExplicitLod});
  set({"tiddu*", 1}, {OpImageSampleExplicitLod});
  set({"tiddu*", 5}, {OpVectorShuffle, OpImageSampleImplicitLod});
  set({"tiu*", 1}, {{OpImageSampleProjExplicitLod, OpImageSampleProjDrefExplicitLod}, OpImageGather, OpImageDrefGather,
      {OpImageSparseSampleExplicitLod, OpImageSparseSampleDrefExplicitLod}, OpImageSparseSampleProjDrefExplicitLod,
      OpImageSparseGather, OpImageSparseDrefGather});
  set({"tiu*", 3}, {OpSpecConstant, OpSpecConstantComposite});
  set({"tiu*", 4}, {OpSpecConstantOp, OpInBoundsAccessChain, OpCompositeExtract, OpImageWrite});
  set({"tiu*", 5}, {OpPtrAccessChain, OpInBoundsPtrAccessChain, OpCompositeInsert, OpImageSampleProjImplicitLod,
      OpImageFetch, OpImageRead, OpImageSparseSampleImplicitLod, OpImageSparseSampleProjImplicitLod, OpImageSparseFetch,
      OpImageSparseRead});
  set({"tiu*", 6}, {OpImageSparseSampleProjDrefImplicitLod});
  set({"tiu*", 7}, {OpImageSparseSampleProjExplicitLod});
  set({"u*", 2}, {OpSourceContinued, OpSourceExtension, OpExtension, OpTypeStruct});
  set({"u*", 3}, {OpSource, OpTypeOpaque, OpTypeFunction});
  set({"u*", 4}, {OpEntryPoint});
  // clang-format on
  return count;
}

struct ShorthandRow {
  unsigned number;  // its place among the opcodes
  unsigned code;    // the rare or unused opcode whose one-byte code it takes, else its number
  spv::Op opcode;
  std::string_view letters;
  std::uint8_t implied = 0;
  std::uint32_t threshold = 0;
};

constexpr ShorthandRow kShorthandRows[] = {
    {500, 500, OpLoad, "tiuu"},
    {501, 501, OpStore, "tiu"},
    {527, OpImageTexelPointer, OpDecorate, "ik", spv::DecorationRelaxedPrecision},
    {530, 125, OpDecorate, "iku", spv::DecorationLocation},
    {502, OpLine, OpDecorate, "iu"},
    {503, OpExtension, OpDecorate, "iuu"},
    {528, 108, OpMemberDecorate, "iuku", spv::DecorationOffset},
    {504, OpExtInstImport, OpMemberDecorate, "iuu"},
    {505, OpMemoryModel, OpMemberDecorate, "iuuu"},
    {506, 506, OpVariable, "tiuu"},
    {529, OpTypeForwardPointer, OpConstant, "tiw", 0, 0x800000},
    {507, 507, OpConstant, "tiuu"},
    {508, OpExecutionMode, OpAccessChain, "tiuu"},
    {509, OpCapability, OpAccessChain, "tiuuu"},
    {510, OpTypeVoid, OpAccessChain, "tiuuuu"},
    {517, 58, OpVectorShuffle, "tid=22"},
    {518, 76, OpVectorShuffle, "tid=222"},
    {519, 85, OpVectorShuffle, "tid=2222"},
    {511, 9, OpVectorShuffle, "tidd33", 0, 4},
    {512, 13, OpVectorShuffle, "tidd333", 0, 4},
    {513, 18, OpVectorShuffle, "tidd3333", 0, 4},
    {520, OpGenericPtrMemSemantics, OpCompositeExtract, "tidk", 0},
    {521, OpPtrCastToGeneric, OpCompositeExtract, "tidk", 1},
    {522, OpGenericCastToPtr, OpCompositeExtract, "tidk", 2},
    {523, OpGenericCastToPtrExplicit, OpCompositeExtract, "tidk", 3},
    {524, OpTypeReserveId, OpCompositeConstruct, "tid"},
    {525, OpTypeQueue, OpCompositeConstruct, "tidd"},
    {526, OpTypePipe, OpCompositeConstruct, "tiddd"},
};

// Common opcodes trade codes with rare or unused ones, so that theirs take one byte.
constexpr std::array<unsigned, 2> kTradedCodes[] = {
    {OpLabel, OpNop},
    {OpFSub, OpUndef},
    {OpFMul, OpSourceContinued},
    {OpFAdd, OpSource},
    {OpBranch, OpSourceExtension},
    {OpReturnValue, OpTypeRuntimeArray},
    {OpBranchConditional, OpTypeEvent},
    {OpSelectionMerge, OpTypeDeviceEvent},
    {OpDot, 40},
    {OpFOrdLessThan, OpConstantFalse},
    {OpVectorTimesScalar, 47},
    {OpFDiv, 53},
    {OpFOrdLessThanEqual, OpVectorExtractDynamic},
    {OpFOrdEqual, OpCompositeInsert},
    {OpIAdd, OpCopyObject},
    {OpIEqual, OpTranspose},
    {OpReturn, OpSNegate},
};

constexpr FormTable build_form_table() {
  FormTable table{};
  std::uint8_t form_count = add_opcode_forms(table);
  for (unsigned opcode = 0; opcode < kTabledCodes; ++opcode) {
    table.codes[opcode] = table.meanings[opcode].opcode = opcode;
  }
  const auto trade = [&](unsigned one, unsigned other) {
    std::swap(table.meanings[one], table.meanings[other]);
    std::swap(table.codes[one], table.codes[other]);
  };
  for (const auto& pair : kTradedCodes) trade(pair[0], pair[1]);
  static_assert(std::size(kShorthandRows) == table.shorthands.size());
  auto* shorthand = table.shorthands.data();
  for (const ShorthandRow& row : kShorthandRows) {
    table.meanings[row.number] = {static_cast<std::uint16_t>(row.opcode), form_count};
    table.forms[form_count] = form_of({row.letters});
    table.forms[form_count++].implied = row.implied;
    trade(row.number, row.code);
    *shorthand++ = {static_cast<std::uint16_t>(row.code), static_cast<std::uint16_t>(row.opcode), row.threshold};
    table.has_shorthand[row.opcode] = true;
  }
  return table;
}

}  // namespace

constinit const FormTable kFormTable = build_form_table();

}  // namespace fragplay::yariv
