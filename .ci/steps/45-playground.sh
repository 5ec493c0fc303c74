need_packages chromium firefox-esr
need_conda node-22 nodejs=22
use_oldest_rust
playground/build
cd playground
npm run --silent lint
for browser in chromium firefox-esr; do
  BROWSER=$(command -v "$browser") npm test --silent
done
