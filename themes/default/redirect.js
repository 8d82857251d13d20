// Unlike a refresh, this keeps the query and the fragment, which may hold a shared packet.
location.replace(document.querySelector("a")?.pathname + location.search + location.hash);
