// Keeps this phone's note of a table of regulars true when their link is made or replaced, or they are deleted.

import { forgetGroup, groupOf, keepGroup } from "./table/queue/store.js";

const { slug, name, link } = document.querySelector("script[data-slug]").dataset;
if (link) keepGroup({ ...groupOf(slug), slug, name, page: link, api: link.replace(/^\/s(.*)\/$/, "/api/regulars$1") });
else forgetGroup(slug);
