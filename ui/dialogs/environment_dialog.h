#pragma once

#include "model/repository.h"

#include <QDialog>

namespace cutlist::ui {

/// Asks which of a repository's environments to plan.
class EnvironmentDialog : public QDialog {
    Q_OBJECT

public:
    EnvironmentDialog(const QString& repository, const std::vector<ClusterEnvironment>& environments, QWidget* parent);

signals:
    void chosen(const QString& name);
};

} // namespace cutlist::ui
