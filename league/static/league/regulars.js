// The regulars' page. It holds the table's page too, because without a signal it could load no other.

import { keepForOffline } from "./table/device.js";
import { playOn } from "./table/page.js";
import { keepGroup } from "./table/queue/store.js";
import { askForLineUp } from "./table/screen/line-up.js";

/** It lies in the live part of the page, so that it knows of the games on other phones. */
function group() {
  const fresh = JSON.parse(document.getElementById("regulars").textContent);
  keepGroup(fresh);
  return fresh;
}

if (document.getElementById("lobby")) {
  keepForOffline(group().worker);
  document.getElementById("next-game").addEventListener("click", () => askForLineUp(group(), playOn));
}
