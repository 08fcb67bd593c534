// Where the installed app starts: the sheet last opened on this phone, or else the one it was installed from.

import { storedBooks } from "./queue/store.js";

const installedFrom = /^#([\w-]+)$/.exec(location.hash)?.[1];
const page = storedBooks()[0]?.page ?? (installedFrom && `${installedFrom}/`);
if (page) location.replace(page);
