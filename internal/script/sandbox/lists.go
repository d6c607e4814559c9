package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// longList is the length from which a list's entries are compiled as separate functions.
const longList = 64

// compileApart wraps each call in a list, except the last, in a function of its own. The compiler finds each constant
// by a linear search of its function's constants, so without this a large map would take minutes to load.
func compileApart(fields []*ast.Field) {
	for _, f := range fields[:len(fields)-1] {
		inner, isCall := f.Value.(*ast.FuncCallExpr)
		if !isCall {
			continue
		}
		inner.AdjustRet = true // prevents a tail call, which would lose its line number
		result := &ast.ReturnStmt{Exprs: []ast.Expr{inner}}
		result.SetLine(inner.Line())
		result.SetLastLine(inner.LastLine())
		function := placedLike(inner, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{result}})
		f.Value = placedLike(inner, &ast.FuncCallExpr{Func: function, AdjustRet: true})
	}
}

// batch is how many of a list's entries the compiler stores at a time.
var batch = lua.FieldsPerFlush

// avoidBatchFaults rearranges a table constructor to avoid a bug in gopher-lua's compiler. If a named field or a final
// call comes just after a full batch, the compiler stores that batch again, from stale registers. For example, a road
// with fifty corners and then a width would be corrupted, and a map's fifty-first building would replace its first.
func avoidBatchFaults(fields []*ast.Field) []*ast.Field {
	var safe []*ast.Field
	listed := 0
	for i, f := range fields {
		isFull := listed > 0 && listed%batch == 0
		switch {
		case f.Key != nil && isFull:
			giveOneValue(safe[len(safe)-1].Value) // it may now come last
			safe = slices.Insert(safe, len(safe)-1, f)
		case f.Key != nil:
			giveOneValue(f.Value)
			safe = append(safe, f)
		case isFull && i == len(fields)-1 && givesSeveral(f.Value):
			previous := safe[len(safe)-1]
			both := call(f.Value, guardValues, previous.Value, f.Value).(*ast.FuncCallExpr)
			both.AdjustRet = false
			previous.Value = both
		default:
			listed++
			safe = append(safe, f)
		}
	}
	return safe
}

// givesSeveral reports whether an expression can yield more than one value.
func givesSeveral(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	default:
		return false
	}
}

func giveOneValue(e ast.Expr) {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
}
