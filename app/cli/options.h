#pragma once

#include "invocation.h"
#include "model/plan.h"
#include "model/project.h"
#include "repository/input.h"

// The options that commands share, each beside the function that reads it. Those throw UsageError.
namespace cutlist::cli {

/// PATH…
Operands pathOperands(int least = 1);

/// `-o`, for a command that writes Kubernetes objects.
Options objectOutputOptions();
bool wantsJsonObjects(const Invocation& call);

/// `--catalog`; its value is a folder for catalog/store.h.
Options catalogOptions();

/// `--region`, `--karpenter`, `--replicas`, `--unavailable` and `--bare`.
Options overrideOptions();
Overrides overridesOf(const Invocation& call);

/// `--env`, `--set`, `--exclude`, `--render`, `--chart-cache` and `--starter-pool`, which openInputs() obeys.
Options sourceOptions();
InputOptions inputOptionsOf(const Invocation& call);

/// `-o`, `--catalog`, the overrides and the source options.
Options projectOptions();

/// `--consolidate`, `--peak` and `--arrival`.
Options planningOptions();
PlanOptions planOptionsOf(const Invocation& call);

} // namespace cutlist::cli
