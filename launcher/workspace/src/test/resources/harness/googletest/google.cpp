#include <gtest/gtest.h>

/* Each name ends in the status that damat must get for it. */
template <class T>
class Frame : public testing::Test {};

struct Names {
  template <class T>
  static std::string GetName(int index) {
    return index == 0 ? "crc-16" : index == 1 ? "crc_16" : "unsigned char";
  }
};

using Types = testing::Types<short, long, unsigned char>;
TYPED_TEST_SUITE(Frame, Types, Names);
TYPED_TEST(Frame, Alone0) {
  EXPECT_EQ(testing::UnitTest::GetInstance()->test_to_run_count(), 1);
}

TEST(Link, Wrong1) {
  EXPECT_EQ(10, 11);
}

TEST(Link, Board77) {
  GTEST_SKIP();
}

TEST(Link, DISABLED_Off) {
}
