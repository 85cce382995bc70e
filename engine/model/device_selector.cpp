#include "model/device_selector.h"

#include "model/cel/expression.h"

#include <algorithm>

namespace cutlist {
namespace {

void collectAskedValues(const cel::Expression& expression, const std::string& ending,
                        std::vector<std::string>& values) {
    using enum cel::Expression::Kind;
    const auto isTheAttribute = [&](const cel::Expression& operand) {
        return operand.kind == Attribute && std::get<std::string>(operand.value).ends_with(ending);
    };
    const bool asks =
        (expression.kind == Equal || expression.kind == In) && std::ranges::any_of(expression.operands, isTheAttribute);
    for (const cel::Expression& operand : expression.operands) {
        if (const auto* text = std::get_if<std::string>(&operand.value); asks && text && operand.kind == Literal)
            values.push_back(*text);
        collectAskedValues(operand, ending, values);
    }
}

} // namespace

DeviceSelector::DeviceSelector(std::string text) : m_text(std::move(text)) {
    try {
        if (m_text.size() > longestDeviceSelector)
            m_problem = "it is too long";
        else
            m_root = std::make_shared<const cel::Expression>(cel::parse(m_text));
    } catch (const cel::NotUnderstood& error) {
        m_problem = error.what();
    }
}

bool DeviceSelector::matches(const Device& device) const {
    return !m_root || cel::evaluate(*m_root, device) == cel::Result(true);
}

std::vector<std::string> DeviceSelector::valuesAskedOf(std::string_view attribute) const {
    std::vector<std::string> values;
    if (m_root)
        collectAskedValues(*m_root, "/" + std::string(attribute), values);
    return values;
}

} // namespace cutlist
