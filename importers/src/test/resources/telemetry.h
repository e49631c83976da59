/* Structs with each kind of member whose position depends on the compiler. */
enum mode { STANDBY = 1, ARMED = 200 };

typedef struct {
  unsigned short level;
  signed char trend;
} Cell;

#pragma pack(push, 1)
struct Packed {
  unsigned char first : 3;
  unsigned wide : 31;
  int last;
};
#pragma pack(pop)

typedef const struct Telemetry {
  unsigned char version : 3, : 1, urgent : 1;
  int offset : 11;
  long stamp;
  enum mode mode;
  void *next;
  Cell cells[2];
  struct Packed packed;
  union {
    float real;
    short grid[1][2];
  };
  char name[3];
} Housekeeping;
