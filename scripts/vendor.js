// Copies the libraries that the pages use out of node_modules, so that the kit serves them itself.
// Their imports become relative, because the content security policy forbids an inline import map.
import { readFileSync, writeFileSync } from "node:fs";

const FOLDER = "webui/static/vendor";
const FILES = {
  preact: "preact",
  "preact/hooks": "hooks",
  "@preact/signals": "signals",
  "@preact/signals-core": "signals-core",
  htm: "htm",
};
const read = (path) => readFileSync(`node_modules/${path}`, "utf8");

for (const [name, file] of Object.entries(FILES)) {
  const code = read(`${name}/dist/${file}.mjs`)
    .replace(/from"([^"]+)"/g, (_, imported) => `from"./${FILES[imported]}.js"`)
    .replace(/\/\/# sourceMappingURL=.*\n?/, "");
  writeFileSync(`${FOLDER}/${file}.js`, code);
  const exported = name === "htm" ? "{ default }" : "*";
  writeFileSync(`${FOLDER}/${file}.d.ts`, `export ${exported} from "${name}";\n`);
}

const licences = Object.keys(FILES)
  .filter((name) => name !== "preact/hooks")
  .map((name) => {
    const { version } = JSON.parse(read(`${name}/package.json`));
    return `${name} ${version}\n\n${read(`${name}/LICENSE`)}`;
  });
writeFileSync(`${FOLDER}/LICENSES.txt`, licences.join(`\n${"=".repeat(79)}\n`));
