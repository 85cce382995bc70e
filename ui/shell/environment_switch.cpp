#include "shell/environment_switch.h"

#include "document/context.h"
#include "theme/label.h"
#include "theme/text.h"

#include <QComboBox>
#include <QVBoxLayout>

namespace cutlist::ui {

QWidget* makeEnvironmentSwitch(Context& context) {
    auto* choices = new QComboBox;
    choices->setAccessibleName(tr("Environment"));
    choices->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* box = new QWidget;
    auto* layout = new QVBoxLayout(box);
    layout->setContentsMargins(space::small, space::small, space::small, 0);
    layout->setSpacing(space::tight);
    layout->addWidget(new Label(tr("Environment"), TextRole::Section, Tone::Muted));
    layout->addWidget(choices);
    box->hide();

    RepositoryState* repository = &context.repository();
    const auto showChosen = [choices, repository] {
        choices->setCurrentText(qs(repository->input().options.environment));
    };
    QObject::connect(repository, &RepositoryState::opened, box, [box, choices, repository, showChosen] {
        choices->clear();
        for (const ClusterEnvironment& environment : repository->environments()) {
            choices->addItem(qs(environment.name));
            choices->setItemData(choices->count() - 1, plainTooltip(qs(environment.root)), Qt::ToolTipRole);
        }
        showChosen();
        box->setVisible(choices->count() > 1);
    });
    QObject::connect(choices, &QComboBox::textActivated, box, [repository, showChosen](const QString& name) {
        showChosen(); // It names the environment of the plan, until the other has been opened.
        if (name != qs(repository->input().options.environment))
            emit repository->environmentRequested(name);
    });
    return box;
}

} // namespace cutlist::ui
