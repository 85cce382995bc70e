#pragma once

#include "cloud/cloud.h"
