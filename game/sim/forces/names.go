package forces

import (
	"fmt"
	"strings"
)

var surnames = strings.Fields(`
	Abara Alder Amari Arden Ashby Baird Banik Barros Bell Benn Birk Blum Boyd Brandt Bruno Cabral Carver Chan Cole Costa
	Crane Cruz Dahl Dale Danso Deane Diaz Doyle Drake Dunn Eady Ekberg Elias Ember Engel Farr Fenn Ferro Finch Flores
	Fox Frost Gale Garza Gill Gomes Grant Gray Haas Hale Hara Hart Hayes Holm Horvat Hume Ibarra Imani Innes Ito
	Jansen Jarvis Joshi Juric Kamau Kane Katz Keane Kerr Khan Kim Kovac Kruse Lang Larsen Leon Lind Lowe Lund Lynch
	Maas Marsh Mbeki Mehta Meyer Moran Mori Moss Nagy Nash Ndiaye Neal Nolan Novak Oakes Obi Odell Okafor Olsen Ortiz
	Pace Park Patel Pike Pratt Price Quill Quinn Rao Reed Reyes Rhee Rivas Roth Rowe Ruiz Sato Shaw Silva Singh
	Sloan Soto Stein Stone Tam Tate Teller Thorn Toma Tran Udo Ulrich Vance Varga Vega Voss Wade Walsh Ward Webb
	Wolfe Wren Wu Yates Yoon Young Zamora Zane Zhou`)

// nameOf makes up the n-th person's name. No two are the same.
func nameOf(rank string, n int) string {
	const stride = 37 // shares no factor with the number of surnames, so it visits them all
	name := surnames[n*stride%len(surnames)]
	round := n / len(surnames)
	if rank == "" {
		rank = [...]string{"Mr", "Ms"}[n%2]
	}
	if round > 26 {
		name = fmt.Sprintf("%c. %s", 'A'+(round-1)/26%26, name)
	}
	if round > 0 {
		name = fmt.Sprintf("%c. %s", 'A'+(round-1)%26, name)
	}
	return rank + " " + name
}
