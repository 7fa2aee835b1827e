// The names that one of the oldest supported browsers lacks, from MDN's data, as entries for ESLint's own rules.
// Plugins need types to recognise a method. This goes by its name, so it keeps to the interfaces that a page meets.

import { createRequire } from "node:module";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 16.5, firefox: 121, chrome: 117 };
const MET =
  /^(AbortSignal|Blob|Clipboard|Crypto|Document|(HTML(Input|TextArea)?)?Element|Navigator|Node|Range|ReadableStream(DefaultReader)?|Response|Selection|URL|URLSearchParams|Window)$/;
const OUR_OWN = ["navigation", "restore", "share"]; // the lab's objects have these too
const message = `It is too new for one of ${JSON.stringify(OLDEST)}.`;

function isSupported({ __compat: { support } }) {
  const isPlain = (each) => !each.flags && !each.prefix && !each.alternative_name;
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [support[browser]]
      .flat()
      .some((each) => isPlain(each) && parseFloat(`${each.version_added}`.replace("≤", "")) <= oldest),
  );
}

const owners = [...Object.entries(javascript.builtins), ...Object.entries(api).filter(([name]) => MET.test(name))];
const members = owners
  .filter(([, owner]) => isSupported(owner))
  .flatMap(([, owner]) => Object.entries(owner).filter(([, member]) => member.__compat))
  .map(([name, member]) => [name.replace("_static", ""), isSupported(member)]);
const supported = new Set([...OUR_OWN, ...members.filter(([, is]) => is).map(([name]) => name)]);
const lacking = new Set(members.map(([name]) => name).filter((name) => !supported.has(name)));

export const properties = [...lacking].map((property) => ({ property, message }));
export const globals = Object.entries({ ...api, ...api.Window, ...javascript.builtins })
  .filter(([, each]) => each.__compat && !isSupported(each))
  .map(([name]) => ({ name, message }));
