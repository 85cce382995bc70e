#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/reading/selectors.h"

namespace cutlist {

void readNodeOverlay(const Object& object, Reading& reading) {
    const Field spec = object["spec"];
    spec.expectKeys({"requirements", "weight", "price", "priceAdjustment", "capacity"});
    const Field adjustment = spec["priceAdjustment"];
    NodeOverlay overlay{.name = object.name(),
                        .origin = object.origin,
                        .weight = static_cast<int>(spec["weight"].integer().value_or(0)),
                        .requirements = readRequirements(spec["requirements"]),
                        .price = spec["price"].number(0, 1e9),
                        .priceAdjustment = adjustment.string(),
                        .capacity = spec["capacity"].resources()};
    if (std::string& text = overlay.priceAdjustment; adjustment) {
        const auto amount = parseNumber(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
        if (adjustment.value().type() == Value::Type::Number && text[0] != '-' && text[0] != '+')
            text.insert(0, "+");
        if (!amount || *amount > 1e9 || (text[0] != '+' && text[0] != '-'))
            adjustment.failAs("a signed amount or percentage", "write it as \"+0.1\" or \"-30%\"");
    }
    if (overlay.price && adjustment)
        adjustment.fail("an overlay cannot have both price and priceAdjustment", "remove one");
    for (const char* name : {resource::cpu, resource::memory, resource::storage, resource::pods})
        if (const Field amount = spec["capacity"][name])
            amount.fail(std::string("an overlay cannot set ") + name, "give it only extended resources");
    reading.project.overlays.push_back(std::move(overlay));
}

} // namespace cutlist
