// Tells a browser that is too old for the other scripts. It has to run there, so it is ES5 and no module.

(function () {
  // Safari 15.4 brought both of these, Chrome 92 the first, and Firefox 98 the second.
  if (Array.prototype.at && window.HTMLDialogElement) return;
  var notice = document.createElement("p");
  var main = document.querySelector("main");
  notice.className = "notice error";
  notice.setAttribute("role", "alert");
  notice.textContent = document.querySelector("[data-too-old]").getAttribute("data-too-old");
  main.insertBefore(notice, main.firstChild);
})();
