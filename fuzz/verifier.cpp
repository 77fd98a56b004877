// Reads length-prefixed buffers on standard input and prints a verdict for each.
// The build defines HEADER, the code that flatc generated, and ROOT, a table in it.
#include HEADER

#include <cstdio>
#include <vector>

static bool verify(const std::vector<uint8_t> &data, bool alignment, bool nested) {
  flatbuffers::Verifier::Options options;
  options.max_depth = 128;
  options.check_alignment = alignment;
  options.check_nested_flatbuffers = nested;
  flatbuffers::Verifier verifier(data.data(), data.size(), options);
  return verifier.VerifyBuffer<ROOT>(nullptr);
}

int main() {
  uint32_t size;
  while (fread(&size, sizeof size, 1, stdin) == 1) {
    std::vector<uint8_t> data(size);
    if (fread(data.data(), 1, size, stdin) != size) return 1;
    if (verify(data, true, true)) puts("sound");
    else if (verify(data, false, true)) puts("misaligned");
    else if (verify(data, false, false)) puts("faulty in a nested buffer");
    else puts("faulty");
  }
}
