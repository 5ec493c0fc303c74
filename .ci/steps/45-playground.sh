need_packages chromium
need_playground
cd playground
npm run --silent lint
BROWSER=$(command -v chromium) npm test --silent
