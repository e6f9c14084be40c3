#include <gtest/gtest.h>

// A run in which a test was skipped is no success. CMakeLists.txt tells CTest what the status means.
int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  testing::InitGoogleTest(&argc, argv);
  if (RUN_ALL_TESTS() != 0) return EXIT_FAILURE;
  return testing::UnitTest::GetInstance()->skipped_test_count() == 0 ? EXIT_SUCCESS : kSkipped;
}
