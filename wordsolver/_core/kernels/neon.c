#include "steps.h"
const Steps ws_neon_steps = {0};
