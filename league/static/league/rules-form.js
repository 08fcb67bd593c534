// Shows what the chosen rule set says in each empty option, and hides the options that it has no use for.

const { presets, unused } = JSON.parse(document.getElementById("rules-form-data").textContent);
const form = document.querySelector("[data-rules-form]");
const fields = [...form.querySelectorAll("[data-option]")];
const asInRuleSet = form.querySelector("select option").textContent;

function show() {
  const preset = presets[form.querySelector("input[type=radio]:checked")?.value];
  if (!preset) return;
  // A tournament's form of play decides the scoring.
  const play = document.querySelector("[name=play]:checked")?.value;
  const own = play?.startsWith("points") ? "points" : form.querySelector("[data-option=scoring]")?.value;
  const scoring = own || preset.scoring;
  for (const field of fields) {
    const name = field.dataset.option;
    field.closest(".field").hidden = field.disabled = unused[scoring].includes(name);
    if (field.options) {
      const usual = [...field.options].find((option) => option.value === preset[name]);
      field.options[0].textContent = `${usual.textContent} (${asInRuleSet})`;
    } else if (preset[name]) {
      field.placeholder = `${preset[name]} (${asInRuleSet})`;
    }
  }
}

form.closest("form").addEventListener("change", show);
show();
