const tree = readTree(document.getElementById("tree-data").textContent);
const node = follow(tree.root, readAddress(location.hash, tree.length).rows);
document.getElementById("next-guess").textContent = node ? display(guessOf(node)) : "";
