#pragma once

#include "catalog/catalog.h"
#include "model/node_class.h"
