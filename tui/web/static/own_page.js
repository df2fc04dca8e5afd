// Makes "My table" lead back to a player's private page, for as long as the browser's tab is open.
"use strict";

const OWN_PAGE_KEY = `own page of ${document.querySelector("header a").pathname}`;
const shownOwnPage = document.querySelector(".tabs").dataset.ownPage;
if (shownOwnPage) sessionStorage.setItem(OWN_PAGE_KEY, shownOwnPage);

// The tabs are replaced whenever the page follows the event, so the link is changed only as it is tapped.
document.addEventListener("click", (event) => {
  const ownPage = sessionStorage.getItem(OWN_PAGE_KEY);
  if (ownPage && event.target.matches(".tabs a:first-child")) event.target.href = ownPage;
});
