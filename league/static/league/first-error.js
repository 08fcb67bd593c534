// A form that comes back opens at the top. On a phone, what it asks would be out of sight, and it would look saved.

// By then the page's own scripts have folded away what they hide.
addEventListener("DOMContentLoaded", () => {
  const error = document.querySelector("main .errorlist");
  if (error?.getBoundingClientRect().bottom > innerHeight / 2) error.scrollIntoView({ block: "center" });
});
