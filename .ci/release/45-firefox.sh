need_packages firefox-esr
need_playground
cd playground
BROWSER=$(command -v firefox-esr) npm test --silent
